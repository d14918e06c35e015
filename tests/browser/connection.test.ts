import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished, test } from 'vitest';
import { browserSuite, expect, freePort, serve } from './harness';
import { button, judged, picture, sendsMore, stop, verdict } from './lab-page';

const open = browserSuite();
const tolerate = /ERR_|WebSocket|400/;

/** A way to the server that can hang: it then passes nothing on, and closes nothing. */
async function flakyRoute() {
  const port = await freePort();
  const origin = `http://localhost:${port}`;
  const inner = await freePort();
  const server = await serve(['--port', String(inner), '--public-url', origin], /#secret=\S+/);
  const sockets = [];
  let hangs = false;
  const relay = createServer((near) => {
    const far = connect(inner, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from
        .on('data', (bytes) => to.write(bytes))
        .on('close', () => to.destroy())
        .on('error', () => {});
      if (hangs) from.pause();
      sockets.push(from);
    }
  });
  await once(relay.listen(port, '127.0.0.1'), 'listening');
  const each = (act, hang) => {
    hangs = hang;
    for (const socket of sockets) socket[act]();
  };
  onTestFinished(async () => {
    each('destroy', false);
    relay.close();
    await server.stop();
  });
  return {
    url: `${origin}/${server.url}`,
    hang: () => each('pause', true),
    resume: () => each('resume', false),
    cut: () => each('destroy', false),
  };
}

test.each(['resume', 'cut'])(
  'a hang shows within five seconds, and Stop waits until the line’s %s',
  async (end) => {
    const route = await flakyRoute();
    const page = await open(route.url, { tolerate });
    await button(page, 'Start transfers').click();
    await sendsMore(page, 2);
    route.hang();
    await Promise.all([
      expect(page.getByText('No connection to acklab.')).toBeVisible({ timeout: 5000 }),
      button(page, 'Stop and judge').click(),
    ]);
    await expect(button(page, 'Stop is waiting…')).toBeVisible();
    await expect(page.getByText('Waiting for the server.')).toBeVisible();
    route[end]();
    await judged(page);
    await expect(page.getByText(/No connection|Waiting for the server/)).toHaveCount(0);
  },
);

test('a restart under a stream is told, also after a reload, and a verdict outlasts it', {
  timeout: 180_000,
}, async () => {
  const flags = ['--port', String(await freePort())];
  const first = await serve(flags);
  onTestFinished(first.stop);
  const [staying, reloading, finished] = await Promise.all(
    [0, 1, 2].map(() => open(first.url, { tolerate })),
  );
  for (const page of [finished, staying, reloading]) {
    await button(page, 'Start transfers').click();
    await sendsMore(page, 1);
    if (page === finished) await stop(page);
  }
  await reloading.goto('about:blank');
  await first.crash();
  onTestFinished((await serve(flags)).stop);

  await expect(verdict(staying)).toHaveText('This run has no verdict');
  await expect(picture(staying, 'Partition log')).toContainText('as far as the run got');
  await expect(button(staying, 'Play back')).toBeVisible();
  await expect(button(staying, 'Start transfers')).toBeEnabled();
  await reloading.goto(first.url);
  await expect(reloading.getByText('The server no longer has this run')).toBeVisible();
  await finished.reload();
  await judged(finished);
});
