import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Page,
  expect as playwrightExpect,
} from '@playwright/test';
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';

export const expect = playwrightExpect.configure({ timeout: 20_000 });

const BIN = fileURLToPath(new URL('../../bin/acklab.js', import.meta.url));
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

async function printedAddress(child: ChildProcess, pattern: RegExp): Promise<string | undefined> {
  for await (const line of createInterface({ input: child.stdout })) {
    const address = pattern.exec(line)?.[0];
    if (address) return address;
  }
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** The built product, as a user starts it. */
export async function serve(flags: string[] = [], address = /http:\/\/\S+/): Promise<Server> {
  const output: Buffer[] = [];
  const dataDir = mkdtempSync(join(tmpdir(), 'acklab-browser-'));
  const child = spawn(process.execPath, [BIN, 'serve', '--port', '0', '--data-dir', dataDir, ...flags], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  child.stderr.on('data', (chunk) => output.push(chunk));
  const exited = once(child, 'exit');
  const url = await printedAddress(child, address);
  if (!url) throw new Error(`acklab serve ended without printing its address:\n${output.join('')}`);
  child.stdout.resume();
  const stop = async () => {
    child.kill();
    await exited;
    rmSync(dataDir, { recursive: true, force: true });
  };
  const crash = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  return { url, stop, crash };
}

/**
 * Gives a test file one server and one browser, and returns the way to open a page in a fresh profile.
 * A test fails if its page logs an error, as it does for a breach of the content security policy.
 */
export function browserSuite(browserFlags: string[] = []) {
  let server: Server;
  let browser: Browser;

  beforeAll(async () => {
    if (!executablePath && process.env.CI) throw new Error(MISSING);
    if (!executablePath) return console.warn(`Skipping browser tests. ${MISSING}`);
    server = await serve();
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
