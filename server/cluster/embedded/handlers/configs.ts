import type { RequestOf, ResponseOf } from '@/server/wire/api';
import { AlterConfigs } from '@/server/wire/generated/alter-configs';
import { DescribeConfigs } from '@/server/wire/generated/describe-configs';
import { IncrementalAlterConfigs } from '@/server/wire/generated/incremental-alter-configs';
import { brokerConfigs } from '../configs/broker-configs';
import {
  CONFIG_TYPES,
  type Configs,
  type Definitions,
  definitionOf,
  effective,
  entriesOf,
} from '../configs/definition';
import { checkGroupConfigs, GROUP_CONFIGS } from '../configs/group-configs';
import { checkTopicConfigs, TOPIC_CONFIGS } from '../configs/topic-configs';
import { type Refusal, refusal } from '../refusal';
import { type Broker, handler } from './handler';

const RESOURCE = { topic: 2, broker: 4, group: 32 };
const SOURCE = { topic: 1, default: 5, group: 8 };
const [SET, DELETE, APPEND, SUBTRACT] = [0, 1, 2, 3];
const FIXED = "The embedded cluster's broker settings are fixed. Use --cluster local to change them.";

type Described = Omit<
  ResponseOf<typeof DescribeConfigs>['resources'][number]['configs'][number],
  'documentation'
>;
type Alteration = RequestOf<typeof IncrementalAlterConfigs>['resources'][number];

interface Resource {
  definitions: Definitions;
  configs: Configs;
  /** Where a value that was set comes from. */
  source: number;
  /** A broker has none. */
  change?: { check(configs: Configs): Refusal | undefined; apply(configs: Configs): void };
}

function resourceOf(
  { type, name }: { type: number; name: string },
  { id, cluster }: Broker,
): Resource | Refusal {
  if (type === RESOURCE.topic) {
    const topic = cluster.controller.topics.get(name);
    if (!topic) return refusal('UNKNOWN_TOPIC_OR_PARTITION', `The topic '${name}' does not exist.`);
    const change = { check: checkTopicConfigs, apply: (configs: Configs) => topic.configure(configs) };
    return { ...topicResource(topic.configs), change };
  }
  if (type === RESOURCE.group && name !== '') {
    const { groupConfigs } = cluster.controller;
    const change = { check: checkGroupConfigs, apply: (configs: Configs) => groupConfigs.set(name, configs) };
    return {
      definitions: GROUP_CONFIGS,
      configs: groupConfigs.get(name) ?? new Map(),
      source: SOURCE.group,
      change,
    };
  }
  if (type === RESOURCE.broker && (name === '' || name === String(id)))
    return { definitions: name === '' ? {} : brokerConfigs(id), configs: new Map(), source: SOURCE.default };
  return refusal('INVALID_REQUEST', `Broker ${id} has no resource '${name}' of type ${type}.`);
}

export function topicResource(configs: Configs): Resource {
  return { definitions: TOPIC_CONFIGS, configs, source: SOURCE.topic };
}

export function describe({ definitions, configs, source }: Resource, withSynonyms = false): Described[] {
  return Object.entries(definitions).flatMap(([name, { type, fallback, synonym }]) => {
    const isSet = configs.has(name);
    if (!isSet && fallback === null) return [];
    // Kafka shows an internal setting as it was given.
    const value = fallback === null ? (configs.get(name) ?? '') : effective(definitions, configs, name);
    const synonyms = [
      ...(isSet ? [{ name, value, source }] : []),
      ...(synonym ? [{ name: synonym, value: fallback, source: SOURCE.default }] : []),
    ];
    return {
      name,
      value,
      readOnly: source === SOURCE.default,
      source: isSet ? source : SOURCE.default,
      isSensitive: false,
      synonyms: withSynonyms ? synonyms : [],
      configType: CONFIG_TYPES.indexOf(type) + 1,
    };
  });
}

/** DescribeConfigs (KIP-133): synonyms from version 1 (KIP-226), types from 3 (KIP-569). Its only documentation is what cannot be changed. */
export const describeConfigs = handler(DescribeConfigs, 4, (request, broker) => ({
  resources: request.resources.map(({ type, name, configurationKeys: keys }) => {
    const resource = resourceOf({ type, name }, broker);
    if ('errorCode' in resource) return { type, name, ...resource };
    const documentation = request.includeDocumentation && !resource.change ? FIXED : null;
    const configs = describe(resource, request.includeSynonyms)
      .filter((one) => !keys?.length || keys.includes(one.name))
      .map((one) => ({ ...one, documentation }));
    return { type, name, configs };
  }),
}));

/** AlterConfigs (KIP-133): what the request leaves out returns to its default. */
export const alterConfigs = handler(AlterConfigs, 2, ({ resources, validateOnly }, broker) => ({
  resources: resources.map(({ type, name, configs }) => {
    const alteration = { type, name, configs: configs.map((config) => ({ ...config, operation: SET })) };
    return { type, name, ...alter(alteration, broker, validateOnly, new Map()) };
  }),
}));

/** IncrementalAlterConfigs (KIP-339). */
export const incrementalAlterConfigs = handler(
  IncrementalAlterConfigs,
  1,
  ({ resources, validateOnly }, broker) => ({
    resources: resources.map((one) => ({
      type: one.type,
      name: one.name,
      ...alter(one, broker, validateOnly),
    })),
  }),
);

function alter(
  alteration: Alteration,
  broker: Broker,
  validateOnly: boolean,
  base?: Configs,
): Refusal | undefined {
  if (new Set(alteration.configs.map(({ name }) => name)).size < alteration.configs.length)
    return refusal('INVALID_REQUEST', 'A setting is named twice.');
  const empty = alteration.configs.find(({ operation, value }) => operation !== DELETE && value === null);
  if (empty) return refusal('INVALID_REQUEST', `Null value not supported for ${empty.name}.`);
  const resource = resourceOf(alteration, broker);
  if ('errorCode' in resource) return resource;
  const { definitions, change } = resource;
  if (!change) return refusal('INVALID_REQUEST', FIXED);
  const configs = new Map(base ?? resource.configs);
  for (const { name, operation, value } of alteration.configs) {
    if (operation === DELETE) configs.delete(name);
    else if (operation === SET) configs.set(name, value ?? '');
    else if (operation !== APPEND && operation !== SUBTRACT)
      return refusal('INVALID_REQUEST', `There is no operation ${operation}.`);
    else if (definitionOf(definitions, name)?.type !== 'list')
      return refusal('INVALID_CONFIG', `${name} is not a list.`);
    else {
      const before = entriesOf(effective(definitions, configs, name));
      // Split as Java does it: an empty value is one empty entry, and a comma at the end is none.
      const given = (value ?? '').replace(/,$/, '').split(',');
      const after =
        operation === APPEND ? [...before, ...given] : before.filter((one) => !given.includes(one));
      configs.set(name, after.join());
    }
  }
  const flaw = change.check(configs);
  if (!flaw && !validateOnly) change.apply(configs);
  return flaw;
}
