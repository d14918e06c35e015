import { Document, isSeq, visit } from 'yaml';
import { PLAIN_AIM } from '@/lib/core/faults/catalogue';
import { differences } from './changes';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from './defaults';
import type { Fault, Scenario } from './types';

/** Without the options that go without saying. */
export function briefFault({ kind, message, probability, ...options }: Fault): Record<string, unknown> {
  const plain = { ...PLAIN_AIM, times: message === undefined ? undefined : 1 };
  return { kind, message, probability, ...differences(plain, options) };
}

/** A scenario as a person would write it: YAML, without the values that are the defaults. */
export function writeScenario(scenario: Scenario): string {
  const { title, seed, client, consumer, changes, faults, expect } = scenario;
  const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
    Object.keys(value).length > 0 ? value : undefined;
  const section = (name: 'topic' | 'producer' | 'application' | 'network'): object | undefined =>
    unlessEmpty(differences(DEFAULT_SCENARIO[name], scenario[name]));
  const written = {
    version: 1,
    ...differences(DEFAULT_SCENARIO, { title, seed, client }),
    topic: section('topic'),
    producer: section('producer'),
    application: section('application'),
    consumer: consumer && differences(DEFAULT_CONSUMER, consumer),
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
