import type { Child, Entry, Source } from '../containers/source';
import { ConfigError } from '../error';
import { resolveValue } from '../placeholders';
import { splitNames } from '../text';
import type { CheckOptions } from '../types';
import { mirrorConsumer, WORKER_DEFAULTS } from './connect';
import {
  type Dialect,
  type Draft,
  type DraftRemarks,
  type Reading,
  remarkOn,
  withRemarks,
  written,
} from './dialect';
import { JAVA_PRODUCER, settingsAmong } from './keys';

const FLOW = /^([\w-]+)->([\w-]+)\./;
const SWITCH = 'exactly.once.source.support';
const MOST_FLOWS = 100;

/** One direction of copying: a source connector on a worker that writes to the target cluster. */
interface Flow extends DraftRemarks {
  name?: string;
  /** The prefixes of the worker's and of the connector's keys. */
  worker: string;
  connector: string;
  /** The maps of its consumer's keys, from the lowest precedence to the highest. */
  consumerMaps: string[];
  /** Keys that look as if they reached its producer. */
  scope: Entry[];
  anchor: Entry;
}

/** An alias is spelled exactly, unlike a framework's prefix. */
function below(entries: Entry[], prefix: string): Child[] {
  return entries.flatMap((entry) =>
    entry.key.startsWith(`${prefix}.`) ? [{ entry, rest: entry.key.slice(prefix.length + 1) }] : [],
  );
}

const lastAt = (entries: Entry[], wanted: string): Entry | undefined =>
  entries.findLast(({ key }) => key === wanted);

function readFlow(flow: Flow, source: Source, options: CheckOptions): Reading {
  const { entries } = source;
  const { name, worker, connector, consumerMaps, scope, anchor } = flow;
  const isSetTo = (entry: Entry | undefined, value: string): boolean =>
    entry !== undefined && resolveValue(entry, source, options.variables).value.toLowerCase() === value;
  const passedOn = [
    ...below(entries, `${worker}.producer`),
    ...below(entries, `${connector}.producer.override`),
  ];
  const enabled = lastAt(entries, `${worker}.${SWITCH}`);
  const required = lastAt(entries, `${connector}.exactly.once.support`);
  const exactlyOnce = enabled ? [written('exactly.once.support', enabled)] : [];
  const misplaced = scope.filter((entry) => entry.key.endsWith(SWITCH) && entry.key !== enabled?.key);
  const producer: Draft = {
    dialect: 'mirror-maker',
    name,
    client: 'java',
    given: [...WORKER_DEFAULTS, ...settingsAmong(passedOn, JAVA_PRODUCER), ...exactlyOnce],
    hasConsumer: true,
    input: name,
    offsetsInTransaction: true,
    scope,
    passedOn,
    unread: misplaced.map((entry) => ({ code: 'notRead', entry, detail: `${worker}.${SWITCH}` })),
    refusals: remarkOn(
      'workerLacksExactlyOnce',
      isSetTo(required, 'required') && !isSetTo(enabled, 'enabled') ? required : undefined,
    ),
    notes: remarkOn(
      'mirrorNeedsRest',
      source.framework || !isSetTo(enabled, 'enabled') ? undefined : enabled,
    ),
    anchor,
    transactionSwitch: ['exactly.once.support', 'enabled'],
    place: (key, value) => ({
      path: worker.split('.'),
      key: key === 'exactly.once.support' ? SWITCH : `producer.${key}`,
      value,
    }),
  };
  const keys = consumerMaps.flatMap((map) => below(entries, map));
  const consumer = mirrorConsumer(entries, connector, keys, exactlyOnce);
  return {
    producers: [withRemarks(producer, flow)],
    consumers: [withRemarks({ ...consumer, name, anchor }, flow)],
  };
}

/** After MirrorMakerConfig: a worker gets the keys of its target cluster, and no producer's keys from the top. */
function flowsInProperties(source: Source, { variables }: CheckOptions): Flow[] {
  const { entries } = source;
  const clusters = lastAt(entries, 'clusters');
  const known = clusters && resolveValue(clusters, source, variables);
  const names = [...new Set(entries.flatMap(({ key }) => FLOW.exec(key)?.[0].slice(0, -1) ?? []))];
  if (names.length > MOST_FLOWS) throw new ConfigError('tooMany');
  return names.flatMap((name): Flow[] => {
    const [from = '', to = ''] = name.split('->');
    const anchor = lastAt(entries, `${name}.enabled`);
    const enabled = anchor && resolveValue(anchor, source, variables);
    const isListed =
      !known || known.missing || [from, to].every((alias) => splitNames(known.value).includes(alias));
    if (!anchor || !isListed || !(enabled?.missing || enabled?.value.toLowerCase() === 'true')) return [];
    const near = new RegExp(
      `^((${to}|${name}|target|target\\.cluster)\\.)?(producer\\.|acks$|enable\\.idempotence$|exactly)`,
    );
    const scope = entries.filter(({ key }) => near.test(key));
    const consumerMaps = [`${name}.consumer`, `${from}.consumer`, `${name}.source.consumer`];
    return [{ name, worker: to, connector: name, consumerMaps, scope, anchor }];
  });
}

/** Strimzi's resource. Its first version lists the clusters, and names the one that the worker belongs to. */
function flowsInResource({ entries }: Source): Flow[] {
  const target = lastAt(entries, 'spec.connectCluster')?.value;
  const alias = entries.find(
    ({ key, value }) => /^spec\.clusters\.\d+\.alias$/.test(key) && value === target,
  );
  const cluster = alias?.key.replace(/\.alias$/, '') ?? 'spec.target';
  const mirrors = new Set(entries.flatMap(({ key }) => /^spec\.mirrors\.\d+/.exec(key)?.[0] ?? []));
  if (mirrors.size > MOST_FLOWS) throw new ConfigError('tooMany');
  const anchor = lastAt(entries, 'kind') as Entry;
  const isWhole = mirrors.size > 0 && below(entries, cluster).length > 0;
  return (mirrors.size > 0 ? [...mirrors] : ['spec.mirrors.0']).map((mirror, index) => {
    const [worker, connector] = [`${cluster}.config`, `${mirror}.sourceConnector.config`];
    const scope = [...below(entries, worker), ...below(entries, connector)]
      .filter(({ rest }) =>
        /^((target\.(cluster\.)?)?producer\.|acks$|enable\.idempotence$|exactly\.once\.source)/.test(rest),
      )
      .map(({ entry }) => entry);
    return {
      name: mirrors.size > 1 ? `mirrors[${index}]` : undefined,
      worker,
      connector,
      consumerMaps: [`${connector}.consumer`, `${connector}.source.consumer`],
      scope,
      anchor,
      // A patch, or a template whose loops are not filled.
      undecided: remarkOn('settingsElsewhere', isWhole ? undefined : anchor),
    };
  });
}

/** MirrorMaker 2 on its own, or run by Strimzi. As a connector of a Connect cluster, it is connect.ts's. */
export const mirrorMaker: Dialect = (source, options) => {
  const isResource = source.framework === 'mirror-maker';
  if (!isResource && !source.entries.some(({ key }) => FLOW.test(key))) return null;
  const flows = isResource ? flowsInResource(source) : flowsInProperties(source, options);
  const readings = flows.map((flow) => readFlow(flow, source, options));
  return {
    producers: readings.flatMap(({ producers }) => producers),
    consumers: readings.flatMap(({ consumers }) => consumers),
  };
};
