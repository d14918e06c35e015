import { io, type Socket } from 'socket.io-client';
import type { ClientMessages, Reply, ServerMessages } from '@/lib/contract/socket';
import { mismatches } from '@/lib/core/judge/expectation';
import type { Scenario } from '@/lib/core/scenario/types';
import { NINETY_MINUTES } from '@/lib/features/lessons/agenda';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { range } from '@/lib/range';
import { type Measurement, median } from './measurement';
import { withServer } from './served';

const PARTICIPANTS = 100;

type Browser = Socket<ServerMessages, ClientMessages>;

function valueIn<Value>(reply: Reply<Value>): Value {
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value;
}

interface Pressed {
  /** From the press until the first event has arrived. */
  begunMs: number;
  judgedMs: number;
  right: boolean;
}

/** Takes every event on the way, as a page gets them. */
async function pressRun(browser: Browser, scenario: Scenario): Promise<Pressed> {
  const pressedAt = performance.now();
  const { runId } = valueIn(
    await browser.emitWithAck('start', { scenario, stream: false, cluster: 'embedded', played: true }),
  );
  let begunMs = Number.POSITIVE_INFINITY;
  const right = await new Promise<boolean>((resolve) => {
    browser.off('update').on('update', ({ events, status }, received) => {
      received();
      if (events.length > 0) begunMs = Math.min(begunMs, performance.now() - pressedAt);
      if (status.phase === 'failed') resolve(false);
      if (status.phase === 'judged')
        resolve(mismatches(status.result).length + status.result.warnings.length === 0);
    });
    browser.emit('watch', { runId, cursor: 0 }, valueIn);
  });
  return { begunMs, judgedMs: performance.now() - pressedAt, right };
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
  for (const seat of seats.slice(0, 3)) singles.push((await pressRun(seat, scenario)).judgedMs);
  const alone = median(singles);
  // A seed for each, so that no two runs are the same.
  const runs = await Promise.all(seats.map((seat, seed) => pressRun(seat, { ...scenario, seed })));
  const right = runs.filter((run) => run.right).length;
  const begun = runs.map(({ begunMs }) => begunMs);
  const last = Math.max(...begun);
  return [
    {
      name: `${PARTICIPANTS} seats press Run together`,
      figures: `${right} right verdicts; half see their run begin within ${median(begun).toFixed(0)} ms, the last after ${last.toFixed(0)} ms; one run alone plays for ${alone.toFixed(0)} ms`,
      target: 'all right, and all begun within the time that one plays',
      met: right === PARTICIPANTS && last <= alone,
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
