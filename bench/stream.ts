import { chromium } from '@playwright/test';
import { parseScenario } from '@/lib/core/scenario/parse';
import { labLink } from '@/lib/features/keep/link';
import type { Measurement } from './measurement';
import { withServer } from './served';

const SECONDS = 15;
const RATE = 5000;
const TARGET_FPS = 50;
const LOST_ACKS = [5000, 20_000, 35_000, 50_000];
const BATCH = 50;

/** Counts the frames that the page draws. It is text, because the benchmark's compiler would add helpers to a function. */
const COUNT_FRAMES = `new Promise((done) => {
  const end = performance.now() + ${SECONDS * 1000};
  let frames = 0;
  const step = (now) => (now < end ? (frames++, requestAnimationFrame(step)) : done(frames));
  requestAnimationFrame(step);
})`;

/** Needs Chromium at ACKLAB_CHROMIUM, or where Debian puts it. */
export function stream(): Promise<Measurement[]> {
  const scenario = parseScenario(
    {
      producer: { 'retry.backoff.ms': 1 },
      application: { batchSize: BATCH, intervalMs: 8, awaitEachSend: false },
      faults: LOST_ACKS.map((message) => ({ kind: 'lose-ack', message })),
    },
    { endless: true },
  );
  return withServer(async ({ address }) => {
    const executablePath = process.env.ACKLAB_CHROMIUM ?? '/usr/bin/chromium';
    const browser = await chromium.launch({
      executablePath,
      args: ['--disable-gpu', '--disable-background-networking'],
    });
    try {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-GB' });
      const count = async (name: string): Promise<number> =>
        Number((await page.locator(`[data-counter="${name}"]`).innerText()).replace(/\D/g, ''));
      await page.goto(`${address}${labLink(scenario)}`);
      await page.getByRole('button', { name: 'Start transfers' }).click();
      const before = await count('sent');
      const fps = (await page.evaluate<number>(COUNT_FRAMES)) / SECONDS;
      const rate = ((await count('sent')) - before) / SECONDS;
      const duplicated = await count('duplicated');
      const marked = await page.locator('[data-chart=sequence] [aria-label$="again"]').count();
      // A cut connection may take a second batch with it, whose retry is one more mark.
      return [
        {
          name: `The Lab during a stream in batches of ${BATCH}, for ${SECONDS} s`,
          figures: `${fps.toFixed(0)} frames a second at ${Math.round(rate).toLocaleString('en')} messages a second; ${LOST_ACKS.length} lost acks show as ${marked} marks and ${duplicated} duplicates`,
          target: `${TARGET_FPS} frames at ${RATE.toLocaleString('en')} messages`,
          met:
            fps >= TARGET_FPS &&
            rate >= RATE &&
            duplicated === LOST_ACKS.length * BATCH &&
            marked >= LOST_ACKS.length,
        },
      ];
    } finally {
      await browser.close();
    }
  });
}
