import { Document, isSeq, visit } from 'yaml';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from './defaults';
import type { Fault, Scenario } from './types';

function differences(values: object, defaults: object): Record<string, unknown> {
  const isDefault = (key: string, value: unknown): boolean =>
    (defaults as Record<string, unknown>)[key] === value;
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => !isDefault(key, value)));
}

function briefFault({ kind, message, probability, ...options }: Fault): object {
  const defaults = {
    request: 'produce',
    attempt: 1,
    holdMs: 0,
    times: message === undefined ? undefined : 1,
  };
  return { kind, message, probability, ...differences(options, defaults) };
}

/** A scenario as a person would write it: YAML, without the values that are the defaults. */
export function writeScenario(scenario: Scenario): string {
  const { title, seed, consumer, changes, faults, expect } = scenario;
  const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
    Object.keys(value).length > 0 ? value : undefined;
  const section = (name: 'topic' | 'producer' | 'application' | 'network'): object | undefined =>
    unlessEmpty(differences(scenario[name], DEFAULT_SCENARIO[name]));
  const written = {
    version: 1,
    ...differences({ title, seed }, DEFAULT_SCENARIO),
    topic: section('topic'),
    producer: section('producer'),
    application: section('application'),
    consumer: consumer && differences(consumer, DEFAULT_CONSUMER),
    network: section('network'),
    changes: unlessEmpty(changes),
    faults: unlessEmpty(faults.map(briefFault)),
    expect: unlessEmpty(expect),
  };
  const document = new Document(written, { aliasDuplicateObjects: false });
  visit(document, {
    Map: (_key, map, path) => {
      map.flow = isSeq(path.at(-1)) || map.items.length === 0;
    },
    Seq: (_key, list, path) => {
      list.flow = path.length > 3;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
