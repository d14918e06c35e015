import { hitsProcess } from '@/lib/core/faults/obstacles';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import { ScenarioError } from '@/lib/core/scenario/problem';
import { readChecked } from '@/lib/core/scenario/read';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import type { Identity } from '@/server/participants/service/message-ids';
import { OwnClient, type OwnClientOptions } from '@/server/participants/service/own-client';
import type { InputRecord } from '@/server/participants/service/record-numbers';
import type { ServicePlan } from '@/server/participants/service/supervision/plan';
import { HAS_PROCESS_GROUPS } from '@/server/processes/process-group';
import { InputError } from './input-error';
import { readRecords, transfers } from './input-records';
import { type ProgramFlags, SERVICE_FLAGS } from './program-flags';
import { loadChecked } from './scenario-file';

export const IDLE_MS = 2000;
const TIMEOUT_MS = 120_000;
/** How many times `--idle` a missing message is waited for; and the same where a loss is known already. */
const PATIENCE = { full: 10, short: 2 };
const ID_FIELD = ['id'];

/** The user's program, and all that the command line and the file say about it. */
export interface Program {
  file: string | undefined;
  command: string[];
  flags: ProgramFlags;
  scenario: Scenario;
  /** Those that the file has, such as `topic`, and for `--input` such as `application.intervalMs`. */
  keys: string[];
  identity: Identity;
  records: InputRecord[] | undefined;
}

/** Only these parts of a file apply; the sending is the client's own. */
function planOf(
  written: unknown,
  command: string[],
  flags: ProgramFlags,
): Pick<Program, 'scenario' | 'keys'> {
  const reach = {
    process: command.length > 0,
    output: flags.output !== undefined,
    ledger: flags.booked !== undefined,
  };
  const { title, seed, topic, network, faults, expect, application } = parseScenario(written, {
    ownClient: reach,
  });
  const scenario = { ...DEFAULT_SCENARIO, title, seed, topic, network, faults, expect };
  const { application: ofInput, ...others } = Object(written);
  if (!setsMessageCount(flags)) return { scenario, keys: Object.keys(written ?? {}) };
  const { messages, keys } = application;
  return {
    scenario: { ...scenario, application: { ...scenario.application, messages, keys } },
    keys: [...Object.keys(others), ...Object.keys(ofInput ?? {}).map((key) => `application.${key}`)],
  };
}

/** Such as `kind: lose-ack, message: 3`, with or without braces. */
export function faultIn(text: string, command: string[], flags: ProgramFlags): Fault[] {
  const map = text.trim().startsWith('{') ? text : `{${text}}`;
  try {
    return readChecked(map, 'fault', (fault) => planOf({ faults: [fault] }, command, flags).scenario.faults);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new InputError(
      `--fault ${JSON.stringify(text)}: ${error.problems[0]?.message.replace(/^faults\[0\][.:]? ?/, '')}`,
    );
  }
}

function refuseMisfits(command: string[], flags: ProgramFlags): void {
  const { input, output, deadLetter, bootstrap } = flags;
  const given = SERVICE_FLAGS.find((flag) => flags[flag] !== undefined);
  const topics = [input, output, deadLetter].filter((topic) => topic !== undefined);
  const misfits: [boolean, string][] = [
    [given !== undefined && command.length === 0, 'These flags need a command. Put it after --.'],
    [flags.records !== undefined && !input, '--records needs --input, the topic that they are written to.'],
    [flags.messages !== undefined && !input, '--messages needs --input, the topic that they are written to.'],
    [new Set(topics).size < topics.length, '--input, --output and --dead-letter must name different topics.'],
    [deadLetter !== undefined && !output && !flags.booked, '--dead-letter needs --booked or --output.'],
    [
      bootstrap !== undefined && !flags.topic && topics.length === 0,
      'Faults really duplicate and drop records, so with --bootstrap name each topic that may be written to with --topic.',
    ],
    [
      bootstrap !== undefined && input !== undefined && !flags.group,
      'acklab kills the service and ends its sessions, so with --bootstrap name its consumer group with --group.',
    ],
  ];
  const [, cause] = misfits.find(([holds]) => holds) ?? [];
  if (cause) throw new InputError(cause);
}

export async function loadProgram(
  file: string | undefined,
  command: string[],
  flags: ProgramFlags,
): Promise<Program> {
  refuseMisfits(command, flags);
  const { scenario, keys } =
    file === undefined
      ? planOf({}, command, flags)
      : await loadChecked(file, (written) => planOf(written, command, flags));
  const needsId = [flags.input, flags.output, flags.booked, flags.accepted].some(
    (flag) => flag !== undefined,
  );
  const fields =
    flags.idField ?? (needsId && !flags.idKey && flags.idHeader === undefined ? ID_FIELD : undefined);
  const identity = { header: flags.idHeader, key: flags.idKey, fields };
  const records =
    flags.records === undefined ? undefined : await readRecords(flags.records, fields ?? ID_FIELD, identity);
  const messages = records?.length ?? flags.messages ?? scenario.application.messages;
  if (messages > LIMITS.recordedMessages)
    throw new InputError(
      `${file}: --input gets at most ${LIMITS.recordedMessages.toLocaleString('en')} messages.`,
    );
  const application = { ...scenario.application, messages };
  return { file, command, flags, scenario: { ...scenario, application }, keys, identity, records };
}

/** acklab makes up the input, so a plan can say how long it is. */
export function setsMessageCount({ input, records }: ProgramFlags): boolean {
  return input !== undefined && records === undefined;
}

export function isService({ flags, scenario }: Program): boolean {
  return SERVICE_FLAGS.some((flag) => flags[flag] !== undefined) || scenario.faults.some(hitsProcess);
}

export function servicePlan(
  { command, flags, identity, records, scenario }: Program,
  run: Pick<ServicePlan, 'log' | 'isOneOfMany' | 'onReady'> & { isPatient: boolean },
): ServicePlan {
  if (!HAS_PROCESS_GROUPS)
    throw new InputError(
      'Killing and freezing a service needs process groups, which Windows lacks. Use WSL.',
    );
  const { input: topic, output, deadLetter, booked, accepted, before, drive } = flags;
  const { idle: idleMs = IDLE_MS, timeout: timeoutMs = TIMEOUT_MS, group: groups = [] } = flags;
  const idFields = (records && identity.fields) ?? ID_FIELD;
  return {
    ...{ command, output, deadLetter, groups, booked, accepted, before, drive, idleMs, timeoutMs },
    ...run,
    input:
      topic === undefined
        ? undefined
        : { topic, idFields, records: records ?? transfers(scenario.application, identity) },
    patienceMs: idleMs * (run.isPatient ? PATIENCE.full : PATIENCE.short),
  };
}

export function ownClientFor(
  { flags, identity }: Program,
  cluster: Cluster,
  client: OwnClientOptions['client'],
  note: OwnClientOptions['note'],
): OwnClient {
  const { port, topic: topics = [], showPayloads: keepPayloads = false } = flags;
  return new OwnClient({ cluster: cluster.kind, port, topics, identity, keepPayloads, note, client });
}
