import { INT32_MAX } from '../clients/client';
import type { Entry } from '../containers/source';
import { type Dialect, type Draft, frameworkDefaults, written } from './dialect';
import { entriesUnder, producerKeys, under } from './keys';

const CONNECTOR = /(^|\.)connector\.class$/;
const WORKER =
  /(^|\.)(offset\.storage\.(topic|file\.filename)|config\.storage\.topic|plugin\.path|(key|value)\.converter|exactly\.once\.source\.support)$/;

const WORKER_DEFAULTS = frameworkDefaults({
  acks: 'all',
  'enable.idempotence': 'false',
  'max.in.flight.requests.per.connection': '1',
  'delivery.timeout.ms': String(INT32_MAX),
});

function draftOf(entries: Entry[], prefix: string, isWorker: boolean): Draft {
  const own = under(entries, prefix);
  const map = isWorker ? 'producer' : 'producer.override';
  const exactlyOnce = isWorker ? 'exactly.once.source.support' : 'exactly.once.support';
  const path = prefix.split('.').filter(Boolean);
  return {
    dialect: 'connect',
    name:
      own.find(({ rest }) => rest === 'name')?.entry.value ??
      entries.find(({ key }) => key === 'name')?.value,
    client: 'java',
    given: [
      ...WORKER_DEFAULTS,
      ...producerKeys(entries, [...path, map].join('.')),
      ...own
        .filter(({ rest }) => rest === exactlyOnce)
        .map(({ entry }) => written('exactly.once.support', entry)),
    ],
    hasConsumer: false,
    // Connectors have clients of their own, such as for a schema history.
    scope: own
      .filter(({ rest }) =>
        /^(producer\.|acks$|enable\.idempotence$|transactional\.id$|min\.insync|max\.in\.flight)/.test(rest),
      )
      .map(({ entry }) => entry),
    anchor: own.at(-1)?.entry as Entry,
    transactionSwitch: ['exactly.once.support', isWorker ? 'enabled' : 'required'],
    place: (name, value) => ({
      path,
      key: name === 'exactly.once.support' ? exactlyOnce : `${map}.${name}`,
      value,
    }),
  };
}

/** The worker's environment: CONNECT_PRODUCER_ACKS is its producer.acks. */
function workerPrefix(entries: Entry[]): string | undefined {
  if (
    entriesUnder(entries, 'connect').some(({ key }) => /^connect\.(producer\.|bootstrap\.servers)/.test(key))
  )
    return 'connect';
  const sign = entries.find(({ key }) => WORKER.test(key));
  if (!sign) return undefined;
  return sign.variable ? 'connect' : sign.key.replace(WORKER, '');
}

export const connect: Dialect = ({ entries }) => {
  const connectors = entries.filter(({ key }) => CONNECTOR.test(key));
  if (connectors.length > 0) {
    const sources = connectors
      .filter(({ value }) => !/sink/i.test(value))
      .map(({ key }) => key.replace(CONNECTOR, ''));
    return {
      producers: [...new Set(sources)].map((prefix) => draftOf(entries, prefix, false)),
      hasConsumer: sources.length < connectors.length,
    };
  }
  const override = entries.find(({ key }) => /(^|\.)producer\.override\./.test(key));
  const prefix = override ? override.key.replace(/\.?producer\.override\..*/, '') : workerPrefix(entries);
  if (prefix === undefined) return null;
  const draft = draftOf(entries, prefix, !override);
  return { producers: [{ ...draft, anchor: draft.anchor ?? entries.at(-1) }], hasConsumer: false };
};
