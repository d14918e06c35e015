import { isAtLeast } from '../../clients/client';
import { EARLIER_KEYWORDS, KEYWORDS, type PythonClient } from '../../clients/python-keywords';
import type { Entry, Role } from '../../containers/source';
import { IN_FLIGHT, type SettingName } from '../../types';
import { type ConsumerDraft, type DraftRemarks, remarkOn, withRemarks } from '../dialect';
import { type Call, type Calling, commitBy, type Option, quoted, uncommitted } from './call';

/** What the user gives for an open value is taken as meant. */
const isText = ({ isNumber, open }: Entry): boolean => !isNumber && open === undefined;

const keyword = (name: SettingName, more?: Partial<Option>): Option => ({
  key: name.replaceAll('.', '_'),
  name,
  ...more,
});

/** Any text but the empty one is true. */
const switched = (name: SettingName): Option =>
  keyword(name, {
    read: (value, entry) => String(value !== '' && (isText(entry) || !/^(false|0)$/i.test(value))),
    spell: (value) => (value === 'true' ? 'True' : 'False'),
  });

const COUNTS = ['retries', IN_FLIGHT] as const;
const NUMBERS = [
  ...COUNTS,
  'delivery.timeout.ms',
  'request.timeout.ms',
  'linger.ms',
  'retry.backoff.ms',
  'transaction.timeout.ms',
  'max.block.ms',
  'auto.commit.interval.ms',
  'max.poll.interval.ms',
  'max.poll.records',
] as const;

const OPTIONS: Option[] = [
  keyword('acks', {
    read: (value, entry) => (isText(entry) && value !== 'all' ? quoted(value) : value),
    spell: (value) => (value === 'all' ? quoted(value) : value),
  }),
  switched('enable.idempotence'),
  keyword('transactional.id', { spell: quoted }),
  ...NUMBERS.map((name) => keyword(name, { read: (value) => value.replace(/\.\d+$/, '') })),
  keyword('api.version', { read: (value) => value || 'auto', spell: () => 'None' }),
  keyword('isolation.level', { spell: quoted }),
  switched('enable.auto.commit'),
  keyword('auto.offset.reset', {
    // Any other word makes the consumer throw where it has no offset.
    read: (value) =>
      ({ smallest: 'earliest', largest: 'latest' })[value.toLowerCase()] ??
      (/^(earliest|latest)$/i.test(value) ? value.toLowerCase() : 'none'),
    spell: quoted,
  }),
];

/** Both clients stop at a keyword that they do not have. */
function keywordRemarks(call: Call, client: PythonClient, role: Role): DraftRemarks {
  const { clientVersion } = call.options;
  const isOlder =
    client === 'kafka-python' && clientVersion !== undefined && !isAtLeast(clientVersion, '3.0.0');
  const others = call.source.entries.filter(
    ({ key, isBranch }) => /^\w+$/.test(key) && !isBranch && !KEYWORDS[client][role].includes(key),
  );
  const [earlier] = others.filter(({ key }) => EARLIER_KEYWORDS[client].includes(key));
  const [text] = COUNTS.flatMap((name) => call.entry(name.replaceAll('.', '_')) ?? []).filter(isText);
  return {
    refusals: others
      .filter(({ key }) => !EARLIER_KEYWORDS[client].includes(key))
      .map((entry) => ({ code: 'unknownKeyword', entry })),
    undecided: [
      ...(earlier && !isOlder ? [{ code: 'earlierRelease' as const, entry: earlier }] : []),
      ...(text && client === 'kafka-python' && role === 'producer'
        ? [{ code: 'textForNumber' as const, entry: text }]
        : []),
    ],
  };
}

function committing(call: Call, client: PythonClient): Partial<ConsumerDraft> {
  const ungrouped = call.groupDoubts('group_id');
  if (ungrouped.length > 0) return { undecided: ungrouped };
  const commits = call.method(/^commit/);
  const inTransaction = call.method(/^send_offsets/);
  const auto = call.given().find(({ name }) => name === 'enable.auto.commit');
  const value = call.value('enable_auto_commit');
  if (typeof value !== 'string' || auto?.translate?.(value) !== 'false')
    return {
      codeCommits: commits !== undefined,
      undecided: remarkOn('handsOver', client === 'kafka-python' ? call.habit('handsOver') : undefined),
    };
  if (inTransaction && !commits) return commitBy(inTransaction, 'transaction', 'codeSendsOffsets');
  return {
    codeCommits: commits !== undefined,
    undecided: uncommitted(call.method(/^(each|poll|get)/), commits),
  };
}

export function python(client: PythonClient): Calling {
  const known = Object.values(KEYWORDS[client]).flat();
  // aiokafka takes an API version and does nothing with it, and its poll has no limit of records.
  const isRead = ({ key }: Option): boolean =>
    client === 'kafka-python' || !/^(api_version|max_poll_records)$/.test(key);
  return {
    options: OPTIONS.filter((option) => known.includes(option.key) && isRead(option)),
    producer: (call) => keywordRemarks(call, client, 'producer'),
    consumer(call): Partial<ConsumerDraft> {
      const remarks = keywordRemarks(call, client, 'consumer');
      return remarks.refusals?.length ? remarks : withRemarks(committing(call, client), remarks);
    },
  };
}
