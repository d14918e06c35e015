import type { z } from 'zod';
import type { ClientId } from '@/lib/core/clients/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import { keysOfFault } from '@/lib/core/faults/schema';
import { overlayProducer } from './changes';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from './defaults';
import { type KeyPath, pathText, ScenarioError, type ScenarioProblem } from './problem';
import { ownClientProblems, type Reach, ruleProblems } from './rules';
import { SECTION_KEYS, type WrittenScenario, writtenScenarioSchema } from './schema';
import { closestName } from './suggest';
import type { ConsumerSettings, Fault, Scenario } from './types';

export interface ParseOptions {
  /** A stream, or a client of the user's, has no last message, so any number may be named. */
  endless?: boolean;
  /** A program of the user's takes the bank's place, so only what acklab can reach can be planned. */
  ownClient?: Reach;
  /** It lies over the one that is written. */
  client?: ClientId;
}

function valueAt(root: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>(
    (value, key) => (value as Record<string | number, unknown> | null)?.[key],
    root,
  );
}

function knownKeysAt(path: KeyPath, written: unknown): string[] {
  if (path.at(-2) !== 'faults')
    return SECTION_KEYS[path.findLast((key) => typeof key === 'string') ?? ''] ?? [];
  return keysOfFault(valueAt(written, [...path, 'kind']) as FaultKind);
}

function unknownKeyProblem(key: string, path: KeyPath, written: unknown): ScenarioProblem {
  const known = knownKeysAt(path, written);
  const home = ['topic', 'producer', 'application', 'consumer', 'network'].find((name) =>
    SECTION_KEYS[name]?.includes(key),
  );
  const suggestion = closestName(key, known);
  let advice = suggestion ? `did you mean "${suggestion}"?` : `the keys here are ${known.join(', ')}`;
  if (home && path[0] !== 'faults') advice = `it belongs under "${home}"`;
  const place = path.length > 0 ? ` in ${pathText(path)}` : '';
  return {
    code: 'unknown-key',
    path: [...path, key],
    message: `unknown key ${quoted(key)}${place}; ${advice}`,
    facts: { of: 'key', home: path[0] === 'faults' ? undefined : home, suggestion, known },
  };
}

function quoted(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'a map';
  if (value === null) return 'empty';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 60)) : String(value);
}

function problemsOf(issue: z.core.$ZodIssue, written: unknown): ScenarioProblem[] {
  const path = issue.path as KeyPath;
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => unknownKeyProblem(key, path, written));
  const value = valueAt(written, path);
  const found = value === undefined ? 'is missing' : `is ${quoted(value)}`;
  const message = `${pathText(path) || 'the scenario'} ${found}, but ${issue.message}`;
  return [{ code: 'bad-value', path, message, facts: { of: 'value', value, issue } }];
}

function withTimes(fault: Fault): Fault {
  return fault.message === undefined ? fault : { ...fault, times: fault.times ?? 1 };
}

/** The moment between a booking and its commit shows on the wire only as the commit's arrival. */
function onTheWire(fault: Fault): Fault {
  return fault.kind === 'crash-consumer' ? { ...fault, when: fault.when ?? 'before-commit' } : fault;
}

function consumerWithDefaults(written: Partial<ConsumerSettings>): ConsumerSettings {
  const consumer = { ...DEFAULT_CONSUMER, ...written };
  return { ...consumer, output: consumer.output || consumer.commit === 'transaction' };
}

/** What a file says for one client lies over what it says for all. */
function forClient({ clients, ...written }: WrittenScenario, client: ClientId): WrittenScenario {
  const own = clients?.[client];
  const consumer = (written.consumer ?? own?.consumer) && { ...written.consumer, ...own?.consumer };
  return { ...written, ...own, client, producer: { ...written.producer, ...own?.producer }, consumer };
}

function withDefaults(written: WrittenScenario): Scenario {
  const defaults = DEFAULT_SCENARIO;
  return {
    version: 1,
    title: written.title ?? defaults.title,
    seed: written.seed ?? defaults.seed,
    client: written.client ?? defaults.client,
    topic: { ...defaults.topic, ...written.topic },
    producer: overlayProducer(defaults.producer, written.producer),
    application: { ...defaults.application, ...written.application },
    ...(written.consumer && { consumer: consumerWithDefaults(written.consumer) }),
    network: { ...defaults.network, ...written.network },
    changes: written.changes ?? [],
    faults: (written.faults ?? []).map(withTimes),
    expect: written.expect ?? {},
  };
}

/** Checks a scenario given as plain data and fills in its defaults. Throws a ScenarioError. */
export function parseScenario(
  written: unknown,
  { endless = false, ownClient, client }: ParseOptions = {},
): Scenario {
  const version = Number(valueAt(written, ['version']));
  if (version > 1) {
    const message = `this scenario has version ${version}, and this acklab reads version 1; update acklab`;
    throw new ScenarioError([{ code: 'newer-version', path: ['version'], message }]);
  }
  const parsed = writtenScenarioSchema.safeParse(written);
  if (!parsed.success)
    throw new ScenarioError(parsed.error.issues.flatMap((issue) => problemsOf(issue, written)));
  const scenario = withDefaults(
    forClient(parsed.data, client ?? parsed.data.client ?? DEFAULT_SCENARIO.client),
  );
  const messages = endless ? Number.POSITIVE_INFINITY : scenario.application.messages;
  const problems = ownClient ? ownClientProblems(scenario, ownClient) : ruleProblems(scenario, messages);
  if (problems.length > 0) throw new ScenarioError(problems);
  return ownClient ? { ...scenario, faults: scenario.faults.map(onTheWire) } : scenario;
}

/** One that is being edited, and may break a rule for now. Throws if it has not the form of a scenario. */
export function parseDraft(written: unknown): Scenario {
  return withDefaults(writtenScenarioSchema.parse(written));
}

/** The scenario of a recording, which may be of acklab's own applications or of a client of the user's. */
export function parseRecordedScenario(written: unknown): Scenario {
  try {
    return parseScenario(written, { endless: true });
  } catch (error) {
    const scenario = parseScenario(written, { ownClient: { process: true, output: true, ledger: true } });
    // Its faults would be changed, and it is the bank's, whose rules it breaks.
    if (scenario.consumer) throw error;
    return scenario;
  }
}
