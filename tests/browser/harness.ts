import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Page,
  expect as playwrightExpect,
} from '@playwright/test';
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';
import { startCommand } from '../support/cli';

export { freePort } from '@/server/cluster/local/ports';

export const expect = playwrightExpect.configure({ timeout: 20_000 });

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const MISSING = 'Chromium was not found: put it on PATH, or set ACKLAB_CHROMIUM to its path.';

const executablePath =
  process.env.ACKLAB_CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export interface Server {
  /** The address as it was printed. */
  url: string;
  stop(): Promise<void>;
  crash(): Promise<void>;
}

/** The built product, as a user starts it. */
export async function serve(flags: string[] = [], address = /http:\/\/\S+/, env = {}): Promise<Server> {
  const dataDir = mkdtempSync(join(tmpdir(), 'acklab-browser-'));
  const command = startCommand(['serve', '--port', '0', '--data-dir', dataDir, ...flags], { env });
  const [url] = await command.printed(address);
  const stop = async () => {
    await command.stop();
    rmSync(dataDir, { recursive: true, force: true });
  };
  return { url, stop, crash: () => command.stop('SIGKILL') };
}

/**
 * Gives a test file one server and one browser, and returns the way to open a page in a fresh profile.
 * The server finds neither Java nor Python, so that a page is the same on every machine.
 * A test fails if its page logs an error, as it does for a breach of the content security policy.
 */
export function browserSuite(browserFlags: string[] = []) {
  let server: Server;
  let browser: Browser;

  beforeAll(async () => {
    if (!executablePath && process.env.ACKLAB_NO_SKIP) throw new Error(MISSING);
    if (!executablePath) return console.warn(`Skipping browser tests. ${MISSING}`);
    server = await serve([], undefined, { PATH: '', JAVA_HOME: '' });
    browser = await chromium.launch({ executablePath, args: [...QUIET_FLAGS, ...browserFlags] });
  });
  beforeEach(({ skip }) => skip(!executablePath, MISSING));
  afterAll(async () => {
    await browser?.close();
    await server?.stop();
  });

  return async function open(
    path = '/',
    {
      prepare,
      tolerate,
      ...options
    }: BrowserContextOptions & { prepare?(page: Page): Promise<void>; tolerate?: RegExp } = {},
  ): Promise<Page> {
    const context = await browser.newContext({
      baseURL: server.url,
      locale: 'en-GB',
      viewport: { width: 1440, height: 900 },
      ...options,
    });
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(errors.filter((error) => !tolerate?.test(error))).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(path);
    return page;
  };
}
