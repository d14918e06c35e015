// One run of one cell: what `acklab proxy` does with a service, on a cluster that is already up.
import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ascending } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { Verdict } from '@/lib/core/judge/types';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { sideOf } from '@/lib/features/scoreboard/cells';
import type { Column, Preset, Score } from '@/lib/features/scoreboard/types';
import { faultIn, loadProgram, ownClientFor, servicePlan } from '@/server/cli/program';
import type { ProgramFlags } from '@/server/cli/program-flags';
import type { Cluster } from '@/server/cluster/cluster';
import { askBroker } from '@/server/participants/ask-broker';
import { ServiceLog } from '@/server/participants/service/supervision/service-log';
import { runScenario } from '@/server/run/run';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { type ClientName, clientNamed, commandOf } from '../example-clients';

const FAULTS: Record<Column, string> = {
  loseRequest: 'kind: lose-request, message: 2',
  loseAck: 'kind: lose-ack, message: 2',
  loseAckOverlapping: 'kind: lose-ack, message: 2, holdMs: 150',
  crashLeader: 'kind: crash-leader, when: before-replication, message: 2',
  crashLeaderBeforeAck: 'kind: crash-leader, when: before-ack, message: 2',
  crashBeforeCommit: 'kind: crash-consumer, when: before-commit, message: 2',
  crashAfterCommit: 'kind: crash-consumer, when: after-commit, message: 2',
  crashWhileBusy: 'kind: crash-consumer, when: after-commit, message: 2',
  loseOffsetCommit: 'kind: lose-request, request: offset-commit, message: 2',
  freeze: 'kind: pause-consumer, message: 2',
};

/** What each example's producer sends. */
const SENT = 5;
const BOOKING_MS = 50;
/** Ten such bookings outlast a commit timer of 5 s; and that of Kafka Streams, which is 30 s. */
const SLOW_BOOKING_MS = { client: 700, streams: 4200 };
const TIMEOUT_MS = 240_000;
const ASK_AGAIN_MS = 100;

export interface Play {
  name: ClientName;
  preset: Preset;
  column: Column;
}

export interface Played {
  score: Score;
  /** As it names itself on the wire. */
  software: string | undefined;
  /** The last lines that it printed. */
  log: string[];
}

export function needsBrokerFaults({ column }: Play): boolean {
  return FAULTS[column].includes('crash-leader');
}

/** The group of a service in production has committed before, so no client's rule for a new group decides a cell. */
function withCommittedStart(cluster: Cluster, topic: string): Cluster['open'] {
  const commit = {
    groupId: `${topic}-ledger`,
    topics: [{ name: topic, partitions: [{ partition: 0, offset: 0 }] }],
  };
  return async (request) => {
    const session = await cluster.open(request);
    await session.provide(topic);
    // Only the group's coordinator takes it.
    for (;;) {
      for (const broker of session.brokers) {
        const { topics } = await askBroker(session, broker, OffsetCommit, 7, commit);
        if (topics[0]?.partitions[0]?.errorCode === ERROR_CODES.NONE) return session;
      }
      await sleep(ASK_AGAIN_MS, undefined, { signal: request.signal });
    }
  };
}

function flagsFor({ name, column }: Play, topic: string, printed: string, bookingMs: number): ProgramFlags {
  const ids = (line: string): string => `sed -n 's/^${line}$/\\1/p' '${printed}'`;
  const common = { port: 0, timeout: TIMEOUT_MS, before: `touch '${printed}'` };
  const output = clientNamed(name).isPipeline ? `${topic}-receipts` : undefined;
  if (sideOf(column) === 'consumer')
    return {
      ...common,
      input: topic,
      output,
      booked: ids('booked {"id":\\([0-9]*\\).*'),
      idle: 1500 + bookingMs,
    };
  if (output) return { ...common, input: topic, output, messages: SENT };
  // It ends by itself, and is silent while it waits to retry.
  const accepted = ids('transfer \\([0-9]*\\): acknowledged');
  return { ...common, topic: [topic], idField: ['transfer'], accepted, idle: TIMEOUT_MS };
}

/** The proxy sees only the wire, so the program's own lines say which sends failed, even those that never left it. */
function producerHarms({ log }: Verdict, printed: string, ids: Map<number, string>): Score['harms'] {
  const transfers = (messages: Iterable<number>): number[] =>
    ascending([...messages].map((one) => Number(ids.get(one))));
  const told = [...printed.matchAll(/^transfer (\d+): (.*)/gm)];
  if (told.length !== SENT)
    throw new NotJudgedError(`The program reported on ${told.length} of ${SENT} sends.`);
  const errors = ascending(
    told.flatMap(([, transfer, word]) => (word === 'acknowledged' ? [] : Number(transfer))),
  );
  const stored = transfers(
    [...ids.keys()].filter((one) => !log.lost.includes(one) && !log.failed.includes(one)),
  );
  return {
    lost: transfers(log.lost).filter((one) => !errors.includes(one)),
    duplicated: transfers(log.duplicated),
    reordered: transfers(log.reordered),
    writtenDespiteError: errors.filter((one) => stored.includes(one)),
    failed: errors.filter((one) => !stored.includes(one)),
  };
}

export async function play(cluster: Cluster, cell: Play, signal?: AbortSignal): Promise<Played> {
  const { name, preset, column } = cell;
  const [side, { isPipeline }] = [sideOf(column), clientNamed(name)];
  const topic = `transfers-${randomBytes(4).toString('hex')}`;
  const folder = await mkdtemp(join(tmpdir(), 'acklab-scoreboard-'));
  const printed = join(folder, 'printed');
  const bookingMs =
    column === 'crashWhileBusy' ? SLOW_BOOKING_MS[isPipeline ? 'streams' : 'client'] : BOOKING_MS;
  const words = [
    ...(preset === 'safest' ? ['safest'] : []),
    ...(column === 'loseAckOverlapping' ? ['overlap'] : []),
  ];
  const command = [
    ...['sh', '-c', `TOPIC=${topic} BOOKING_MS=${bookingMs} exec "$@" >> '${printed}'`, 'sh'],
    ...commandOf(name, side, ...words),
  ];
  const flags = flagsFor(cell, topic, printed, bookingMs);
  const program = await loadProgram(undefined, command, flags);
  const scenario = { ...program.scenario, faults: faultIn(FAULTS[column], command, flags) };
  const log = new ServiceLog();
  const plan = servicePlan(program, { log, isPatient: true, isOneOfMany: false });
  const ownClient = ownClientFor(program, cluster, plan, (line) => log.add('acklab', line));
  const writes: EventOf<'request'>[] = [];
  const onEvent = (event: RunEvent): void =>
    void (event.type === 'request' && event.api === 'produce' && writes.push(event));
  const host: Cluster = {
    ...cluster,
    // A run that can have none shares Apache Kafka with others.
    brokerFaults: needsBrokerFaults(cell),
    open: flags.input ? withCommittedStart(cluster, topic) : (request) => cluster.open(request),
  };

  const judge = async (): Promise<Score> => {
    const result = await runScenario(scenario, { cluster: host, stream: true, ownClient, onEvent, signal });
    const warning = (code: string): string | undefined =>
      result.warnings.find((one) => one.code === code)?.message;
    const doubt = warning('command-failed') ?? warning('machine-stalled') ?? warning('unexplained-retry');
    if (doubt) throw new NotJudgedError(doubt);
    const { verdict } = result;
    const ids = ownClient.traffic?.numbers.idTexts ?? new Map();
    const effects = side === 'consumer' ? verdict.ledger : verdict.output;
    const harms = effects
      ? { lost: effects.lost, duplicated: effects.duplicated }
      : producerHarms(verdict, await readFile(printed, 'utf8'), ids);
    const [write] = writes;
    const idempotent = writes.every(({ batches }) => batches.every(({ producerId }) => producerId >= 0));
    return {
      fired: result.faults.every(({ fired }) => fired > 0),
      harms: Object.fromEntries(Object.entries(harms).filter(([, transfers]) => transfers.length > 0)),
      ...(side === 'producer' && write && { wire: { acks: String(write.acks), idempotent } }),
      ...(warning('client-sequence-reused') && { sequenceReused: true }),
      ...(warning('service-restarted') && { restarted: true }),
    };
  };

  try {
    const score = await judge().catch((error: Error): Score => {
      if (!(error instanceof NotJudgedError) || signal?.aborted) throw error;
      return { fired: false, harms: {}, notJudged: error.message };
    });
    const output = (await readFile(printed, 'utf8').catch(() => '')).split('\n');
    return { score, software: ownClient.clientName, log: [...output, ...log.lines] };
  } finally {
    await ownClient.closed;
    await rm(folder, { recursive: true, force: true });
  }
}
