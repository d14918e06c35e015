import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import type { Fault, Scenario } from '@/lib/scenario/types';

type Written = Record<string, unknown>;

function without(section: object, defaults: object): Written {
  const known: Written = { ...defaults };
  return Object.fromEntries(
    Object.entries(section).filter(([key, value]) => value !== undefined && value !== known[key]),
  );
}

function writtenFault({ kind, message, probability, ...options }: Fault): Written {
  const plain = { request: 'produce', attempt: 1, holdMs: 0, times: message === undefined ? undefined : 1 };
  return without({ kind, message, probability, ...options }, plain);
}

function isEmpty(value: unknown): boolean {
  return value === '' || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
}

/** A scenario as a person would write it. `brief` also leaves out the settings that have their default. */
export function writtenForm(scenario: Scenario, { brief }: { brief: boolean }): Written {
  const section = (own: object, defaults: object): Written => without(own, brief ? defaults : {});
  const written = {
    version: scenario.version,
    title: scenario.title,
    ...section({ seed: scenario.seed }, DEFAULT_SCENARIO),
    topic: section(scenario.topic, DEFAULT_SCENARIO.topic),
    producer: section(scenario.producer, DEFAULT_SCENARIO.producer),
    application: section(scenario.application, DEFAULT_SCENARIO.application),
    ...(scenario.consumer && { consumer: section(scenario.consumer, DEFAULT_CONSUMER) }),
    network: section(scenario.network, DEFAULT_SCENARIO.network),
    changes: scenario.changes,
    faults: scenario.faults.map(writtenFault),
    expect: scenario.expect,
  };
  // An empty `consumer` still means that one runs.
  return Object.fromEntries(
    Object.entries(written).filter(([key, value]) => key === 'consumer' || !isEmpty(value)),
  );
}
