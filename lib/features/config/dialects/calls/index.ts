import type { Entry } from '../../containers/source';
import type { CalledClient, UnknownCode } from '../../types';
import { type ConsumerDraft, type Dialect, type DraftRemark, type Given, remarkOn } from '../dialect';
import { isConsumerSetting } from '../keys';
import { Call, type Calling, commitBy } from './call';
import { franzGo } from './franz-go';
import { kafkaGo } from './kafka-go';
import { python } from './python';
import { sarama } from './sarama';

const CALLINGS: Record<CalledClient, Calling> = {
  sarama,
  'kafka-go': kafkaGo,
  'franz-go': franzGo,
  'kafka-python': python('kafka-python'),
  aiokafka: python('aiokafka'),
};

const DECIDING = {
  producer: /^(acks|retries|enable\.idempotence|transactional\.id)$/,
  consumer: /^(enable\.auto\.commit|commit-strategy)$/,
};

/** Whether this gives a setting, or a struct that holds one, to other code or takes it from there. */
function reaches({ key }: Entry, setting: string): boolean {
  const path = key.replace(/\.?\*$/, '');
  return path === key ? setting.startsWith(`${key}.`) : `${setting}.`.startsWith(path && `${path}.`);
}

function doubtsOf(call: Call, given: Given[], deciding: RegExp): DraftRemark<UnknownCode>[] {
  // A reader of kafka-go has no deciding setting but its group.
  const keys = [...call.table.filter(({ name }) => deciding.test(name)).map(({ key }) => key), 'GroupID'];
  const handedOn = call.source.entries.find(
    (entry) => entry.key !== '' && keys.some((key) => reaches(entry, key)),
  );
  const branched = given.find(({ name, entry }) => entry?.isBranch && deciding.test(name))?.entry;
  return [
    ...(handedOn ? [{ code: 'otherCode' as const, entry: handedOn }] : []),
    ...(branched ? [{ code: 'branch' as const, entry: branched }] : []),
  ];
}

/** Go's and Python's own clients, which take their settings as fields, options or keywords. */
export const calls: Dialect = (source, options) => {
  if (source.syntax !== 'calls') return null;
  const client = source.client as CalledClient;
  const calling = CALLINGS[client];
  const call = new Call(source, calling.options, options);
  const shared = {
    dialect: 'calls' as const,
    client,
    anchor: call.anchor,
    place: call.place,
    given: call.given(),
  };
  const isElsewhere = source.entries.some(({ doubt }) => doubt);
  if (source.roles?.includes('consumer')) {
    const own = calling.consumer(call);
    const doubts = doubtsOf(call, shared.given, DECIDING.consumer);
    // Where the settings are not all in view, neither is the lack of a group.
    const hasty = remarkOn('commitsHandedOver', call.habit('commitsHandedOver'));
    const undecided = isElsewhere || doubts.length > 0 ? doubts : [...(own.undecided ?? []), ...hasty];
    const early = commitBy(call.habit('commitsFirst'), 'before', 'commitsFirst');
    const consumer: ConsumerDraft = {
      ...shared,
      ...own,
      undecided,
      ...(early.commit && { ...early, cure: [] }),
    };
    return { producers: [], consumers: [consumer] };
  }
  const draft = {
    ...shared,
    hasConsumer: source.neighbour !== undefined,
    scope: [],
    ...calling.producer(call),
  };
  const given = draft.given.filter(({ name }) => !isConsumerSetting(name) && name !== 'commit-strategy');
  const undecided = [...doubtsOf(call, given, DECIDING.producer), ...(draft.undecided ?? [])];
  return { producers: [{ ...draft, given, undecided }], consumers: [] };
};
