import type { Wanted } from '../types';
import { asWritten, flag, instead, isOn, read, unheardErrors } from './called';
import type { ClientRules, Outcome, Values } from './client';
import { type ConsumerRules, committing } from './consumer-rules';

const VERSION = '0.4.51';

/** After writer.go and reader.go. Ten attempts are nine retries. That of acks depends on how the writer is made. */
const DEFAULTS = {
  retries: '9',
  'retry.backoff.ms': '100',
  'retry.backoff.max.ms': '1000',
  'isolation.level': 'read_uncommitted',
  'auto.offset.reset': 'earliest',
};

function resolve(values: Values): Outcome {
  const lacking = (['enable.idempotence', 'transactional.id'] as const).filter(
    (name) => values.isSet(name) && values.text(name) !== 'false',
  );
  const { notes, undecided } = unheardErrors(
    values,
    'async',
    isOn(values, 'async') || values.isOpen('async'),
  );
  const hasAcks = values.text('acks') !== '' || values.isOpen('acks');
  return {
    undecided: hasAcks ? undecided : [{ code: 'whichWriter', key: 'acks' }],
    effective: { ...asWritten(values), idempotent: false, transactional: false, inFlight: 1 },
    refusals: lacking.map((name) => values.remark('notInThisRelease', name, `kafka-go ${VERSION}`)),
    notes: [...notes, { code: 'noIdempotence', key: 'enable.idempotence' }],
  };
}

export const kafkaGo: ClientRules = {
  version: VERSION,
  ownSettings: ['async'],
  defaults: () => DEFAULTS,
  resolve,
  read,
  flag,
  hasOutage: () => false,
  lacksIdempotence: () => true,
  adapt(wanted, { settings }): Wanted[] {
    const isAsync = settings.some(({ name, value }) => name === 'async' && value === 'true');
    // With twenty attempts, its waits outlast a failover.
    return [...instead(wanted, { retries: '19' }), ...(isAsync ? [['async', 'false'] as Wanted] : [])];
  },
};

export const kafkaGoConsumer: ConsumerRules = {
  version: VERSION,
  defaults: () => DEFAULTS,
  read,
  commit: (values) => committing(values, 'unknown', 'methodDecides', 'enable.auto.commit'),
  cure: [],
};
