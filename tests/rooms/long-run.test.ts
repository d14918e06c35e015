import { expect, test } from 'vitest';
import { serveRooms, until } from './rig';

test("the presenter gets a seat's long run, and never an earlier one in its place", {
  timeout: 120_000,
}, async () => {
  const { presenter, code, join } = await (await serveRooms()).openRoom();
  const seat = await join();
  const run = async (messages) => {
    const { runId } = await seat.must('start', {
      stream: false,
      cluster: 'embedded',
      scenario: { application: { messages } },
    });
    await seat.must('command', { runId, command: { type: 'skip' } });
    await seat.resultOf(runId);
  };
  await run(1);
  await run(3000);
  await presenter.must('room:spotlight', { code, seat: 1 });
  const shown = await presenter.resultOf(presenter.view.runs.spotlight);
  expect(shown.scenario.application.messages).toBe(3000);
  await run(6000);
  await until(() => presenter.view.seats[0].run === 'tooLong');
  expect(await presenter.refusal('room:spotlight', { code, seat: 1 })).toBe('not-found');
});
