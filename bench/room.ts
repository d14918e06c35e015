import { setTimeout as sleep } from 'node:timers/promises';
import { io, type Socket } from 'socket.io-client';
import type { ClientMessages, Reply, ServerMessages } from '@/lib/contract/socket';
import { mismatches } from '@/lib/core/judge/expectation';
import type { Scenario } from '@/lib/core/scenario/types';
import { NINETY_MINUTES } from '@/lib/features/lessons/agenda';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { range } from '@/lib/range';
import { type Measurement, median, percentile } from './measurement';
import { withServer } from './served';

const PARTICIPANTS = 100;
const MOST_SLOWDOWN = 1.25;

type Browser = Socket<ServerMessages, ClientMessages>;

function valueIn<Value>(reply: Reply<Value>): Value {
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value;
}

/** From the press until the verdict has arrived, with every event on the way, as a page gets them. */
async function pressRun(browser: Browser, scenario: Scenario): Promise<{ ms: number; right: boolean }> {
  const pressedAt = performance.now();
  const { runId } = valueIn(
    await browser.emitWithAck('start', { scenario, stream: false, cluster: 'embedded', played: true }),
  );
  const right = await new Promise<boolean>((resolve) => {
    browser.off('update').on('update', ({ status }, received) => {
      received();
      if (status.phase === 'failed') resolve(false);
      if (status.phase === 'judged')
        resolve(mismatches(status.result).length + status.result.warnings.length === 0);
    });
    browser.emit('watch', { runId, cursor: 0 }, valueIn);
  });
  return { ms: performance.now() - pressedAt, right };
}

async function measureRoom(
  connect: (auth?: object) => Browser,
  secret: string,
  scenario: Scenario,
): Promise<Measurement[]> {
  const presenter = connect({ secret });
  const { code } = valueIn(
    await presenter.emitWithAck('room:open', { course: { agenda: NINETY_MINUTES, lessons: {} } }),
  );
  valueIn(await presenter.emitWithAck('room:present', { code }));
  const seats = range(1, PARTICIPANTS).map(() => connect());
  await Promise.all(seats.map(async (seat) => valueIn(await seat.emitWithAck('room:join', { code }))));
  const singles: number[] = [];
  for (const seat of seats.slice(0, 3)) singles.push((await pressRun(seat, scenario)).ms);
  const alone = median(singles);
  const runs = await Promise.all(
    seats.map((seat, index) => sleep((1000 * index) / PARTICIPANTS).then(() => pressRun(seat, scenario))),
  );
  const right = runs.filter((run) => run.right).length;
  const p95 = percentile(
    runs.map(({ ms }) => ms),
    0.95,
  );
  return [
    {
      name: `${PARTICIPANTS} participants press Run in one second`,
      figures: `${right} right verdicts; p95 ${p95.toFixed(0)} ms, ${(p95 / alone).toFixed(2)} times the ${alone.toFixed(0)} ms of one alone`,
      target: `all right, p95 within ${MOST_SLOWDOWN} times`,
      met: right === PARTICIPANTS && p95 <= MOST_SLOWDOWN * alone,
    },
  ];
}

/** The lost ack with a retry and a consumer, at the lesson's pace, on a server under the rules for a network. */
export function room(): Promise<Measurement[]> {
  const scenario = LESSONS['lost-ack']?.steps[1]?.scenario;
  if (!scenario) throw new Error('The lost-ack lesson has no second step.');
  return withServer(
    async ({ address, secret }) => {
      const browsers: Browser[] = [];
      const connect = (auth = {}): Browser => {
        const browser = io(address, { auth, forceNew: true, reconnection: false });
        browsers.push(browser);
        return browser;
      };
      try {
        return await measureRoom(connect, secret, scenario);
      } finally {
        for (const browser of browsers) browser.close();
      }
    },
    { openedUp: true },
  );
}
