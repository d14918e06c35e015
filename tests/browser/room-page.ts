import { onTestFinished } from 'vitest';
import { tempFolder } from '../rooms/rig';
import { browserSuite, expect, freePort, serve } from './harness';
import { button } from './lab-page';

// Browsers trust loopback addresses. Under a name, plain http loses the clipboard and parts of crypto, as on a LAN.
const HOST = 'laptop.test';

export const tolerate = /ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_INTERNET_DISCONNECTED|WebSocket|400/;
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, locale: 'de-DE', tolerate };

/** Gives the way to start a server that is opened up, with a presenter who has opened a room on it. */
export function roomSuite() {
  const open = browserSuite([`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, '--no-proxy-server']);
  async function workshop(prepare = async (_presenter) => {}) {
    const port = await freePort();
    const origin = `http://${HOST}:${port}`;
    const flags = ['--port', String(port), '--public-url', origin, '--data-dir', tempFolder()];
    const start = async () => {
      const server = await serve(flags, /http:\S+#secret=\S+/);
      onTestFinished(server.stop);
      return server;
    };
    const server = await start();
    const presenter = await open(server.url, { viewport: { width: 1280, height: 720 }, tolerate });
    await prepare(presenter);
    await button(presenter, 'Open a room').dblclick({ delay: 20 });
    const code = await presenter.locator('[data-code]').innerText();
    const agenda = (name) =>
      presenter.getByRole('region', { name: 'Agenda' }).getByRole('button', { name }).click();
    return { origin, start, server, presenter, code, agenda, link: `${origin}/join#${code}` };
  }
  return { open, workshop };
}

export const option = (page, name) => page.getByRole('group').getByRole('button', { name });

export async function predict(page, name) {
  await option(page, name).first().click();
  await expect(option(page, name).first()).toHaveAttribute('aria-pressed', 'true');
}
