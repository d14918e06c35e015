// `npm run pictures`: takes the pictures in docs/images from the built Lab, in Chromium.
// Its runs are simulated, so each picture shows the same run every time.
import { type Browser, chromium, type Page, expect as playwrightExpect } from '@playwright/test';
import sharp from 'sharp';
import { withServer } from '@/bench/served';
import { parseScenario } from '@/lib/core/scenario/parse';
import { labLink } from '@/lib/features/keep/link';

interface Frame {
  png: Buffer;
  shownMs: number;
}

const expect = playwrightExpect.configure({ timeout: 120_000 });

const FOLDER = 'docs/images';
const STEP_MS = 1400;
const VERDICT_MS = 3500;

const LOST_ACK = {
  application: { intervalMs: 400 },
  network: { latencyMs: 40 },
  faults: [{ kind: 'lose-ack', message: 3 }],
};
const FROZEN_MEMBER = {
  topic: { partitions: 3 },
  application: { messages: 12, keys: 0, intervalMs: 100 },
  consumer: { members: 3 },
  faults: [{ kind: 'pause-consumer', message: 5 }],
};

async function awaitVerdict(page: Page, verdict: string): Promise<void> {
  await expect(page.getByRole('heading', { level: 1 })).toContainText(verdict);
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'judged');
  await expect(page.getByText('Simulating…')).toHaveCount(0);
}

async function judgedRun(page: Page, address: string, written: object, verdict: string): Promise<void> {
  await page.goto(`${address}${labLink(parseScenario(written, { endless: true }))}`);
  await page.getByRole('button', { name: /^Run \d+ transfers$/ }).click();
  await awaitVerdict(page, verdict);
}

/** Once two in a row are equal, the page has finished drawing. */
async function settledShot(page: Page, selector: string): Promise<Buffer> {
  await page.mouse.move(0, 0);
  const shoot = (): Promise<Buffer> => page.locator(selector).screenshot({ animations: 'disabled' });
  let [earlier, png] = [await shoot(), await shoot()];
  while (!png.equals(earlier)) [earlier, png] = [png, await shoot()];
  return png;
}

async function saveStill(page: Page, name: string): Promise<void> {
  await sharp(await settledShot(page, 'body'))
    .png({ palette: true, dither: 0 })
    .toFile(`${FOLDER}/${name}.png`);
}

/** The story of the duplicate step by step, its verdict, and the same fault with idempotence. */
async function lostAckFrames(page: Page): Promise<Frame[]> {
  const frame = async (shownMs: number): Promise<Frame> => ({
    png: await settledShot(page, 'main'),
    shownMs,
  });
  const verdict = await frame(VERDICT_MS);
  const frames: Frame[] = [];
  const steps = await page.getByRole('main').locator('ol > li').all();
  for (const step of steps.slice(0, -1)) {
    await step.getByRole('button').click();
    await expect(step).toHaveAttribute('aria-current', 'step');
    frames.push(await frame(STEP_MS));
  }
  await page.getByRole('button', { name: 'To the verdict' }).click();
  await page.getByRole('button', { name: 'Rerun with the same faults' }).click();
  await awaitVerdict(page, '10 in the log');
  return [...frames, verdict, await frame(VERDICT_MS)];
}

async function saveAnimation(frames: Frame[], name: string): Promise<void> {
  const pngs = frames.map(({ png }) => png);
  await sharp(pngs, { join: { animated: true } })
    .gif({ delay: frames.map(({ shownMs }) => shownMs), loop: 0, dither: 0, effort: 10 })
    .toFile(`${FOLDER}/${name}.gif`);
}

async function takePictures(browser: Browser, address: string): Promise<void> {
  const open = (width: number, height: number): Promise<Page> =>
    browser.newPage({ viewport: { width, height }, deviceScaleFactor: 1.5, locale: 'en-GB' });

  const lab = await open(1440, 900);
  await judgedRun(lab, address, LOST_ACK, 'transfer 3 was stored twice');
  await saveStill(lab, 'lab');

  const group = await open(1440, 900);
  await judgedRun(group, address, FROZEN_MEMBER, 'transfer 5 was booked twice');
  await saveStill(group, 'group');

  // Small, and without the settings, so that its words can be read at the width of a README.
  const animated = await open(1280, 720);
  await judgedRun(animated, address, LOST_ACK, 'transfer 3 was stored twice');
  await saveAnimation(await lostAckFrames(animated), 'lost-ack');
}

const browser = await chromium.launch({
  executablePath: process.env.ACKLAB_CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update'],
});
await withServer(({ address }) => takePictures(browser, address)).finally(() => browser.close());
