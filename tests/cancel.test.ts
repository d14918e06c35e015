import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { FAULT_KINDS } from '@/lib/core/faults/catalogue';
import { launchServer } from './support/cli';
import { clientOfCommand } from './support/web';

const FREEZE = JSON.parse(readFileSync('tests/fixtures/runs/freeze.json', 'utf8'));
const EACH = 3 * Number(process.env.ACKLAB_FUZZ ?? 1);
const OPTIONS = {
  reject: { error: 'NOT_LEADER_OR_FOLLOWER' },
  'fail-after-write': { error: 'REQUEST_TIMED_OUT' },
};

function scenarioWith(kind, commit) {
  const lasting = /delay|outage|stall|stop|slow/.test(kind) ? { ms: 1500 } : {};
  const producer = kind === 'abort-transaction' ? { 'transactional.id': 't' } : {};
  const faults = [{ kind, message: 3, ...lasting, ...OPTIONS[kind] }];
  return { ...FREEZE, producer, consumer: { commit }, faults };
}

test('runs with every kind of fault are cancelled at drawn moments, and the server goes on answering', async () => {
  const server = launchServer();
  // A server that spins is deaf to SIGTERM.
  onTestFinished(() => server.stop('SIGKILL'));
  const { ask, browser, post } = await clientOfCommand(server);
  const moments = fc.sample(
    fc.tuple(fc.integer({ min: 0, max: 3000 }), fc.constantFrom('after', 'before', 'auto', 'transaction')),
    { seed: Number(process.env.ACKLAB_SEED ?? 16), numRuns: EACH * FAULT_KINDS.length, unbiased: true },
  );
  const drawn = moments.map(([ms, commit], at) => [
    scenarioWith(FAULT_KINDS[at % FAULT_KINDS.length], commit),
    ms,
  ]);
  // The moment is the input here: so long after the fault, KafkaJS is waiting to rebuild its fetchers.
  const cases = [...drawn, [FREEZE, 1900], [FREEZE, 2400], [FREEZE, 2900]];

  const cancel = async ([scenario, afterMs]) => {
    const socket = browser();
    const { runId } = (await socket.emitWithAck('start', { scenario, stream: false, cluster: 'embedded' }))
      .value;
    let timer: NodeJS.Timeout;
    return new Promise((ended) => {
      socket.on('update', ({ events, status }, received) => {
        received();
        if (events.some(({ type }) => type === 'fault-fired'))
          timer ??= setTimeout(
            () => socket.emit('command', { runId, command: { type: 'cancel' } }, () => {}),
            afterMs,
          );
        if (status.phase === 'judged' || status.phase === 'failed')
          ended([status.error?.code ?? 'judged', timer !== undefined]);
      });
      socket.emit('watch', { runId, cursor: 0 });
    });
  };
  const endings = await Promise.all(cases.map(cancel));
  expect(
    endings.filter(([how, fired]) => !fired || !/cancelled|judged/.test(how) || how === 'not-judged'),
  ).toEqual([]);
  expect(endings.filter(([how]) => how === 'cancelled').length).toBeGreaterThan(FAULT_KINDS.length / 2);

  // The cancelled consumers' timers run out well within this run.
  expect((await post(FREEZE)).body.verdict.ledger.duplicated).toEqual([]);
  expect((await ask('/api/health')).status).toBe(200);
  expect((await server.stop('SIGTERM')).status).toBe(143);
});
