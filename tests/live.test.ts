import { describe, expect, test } from 'vitest';
import { Judge } from '@/lib/core/judge/judge';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { PRESETS } from '@/lib/core/scenario/presets';
import { rerunnable } from '@/lib/core/scenario/rerun';
import { CLEAN_LOG, play, start } from './support/run';

const paced = { application: { intervalMs: 100 } };
const settingsOf = (preset) => ({
  producer: { ...DEFAULT_SCENARIO.producer, ...PRESETS[preset] },
  application: { ...DEFAULT_SCENARIO.application, ...paced.application },
  network: DEFAULT_SCENARIO.network,
});

describe('a stream', () => {
  test('records its presses and changes, so that it can be run again', async () => {
    const { run, next, events } = start(
      { ...paced, faults: [{ kind: 'lose-ack', message: 9999 }] },
      { stream: true },
    );
    const press = async (kind) => {
      run.command({ type: 'press', fault: { kind } });
      const { messages } = await next('fault-fired');
      await next('told', ({ first }) => first > messages[0] + 1);
      return messages[0];
    };
    const switchTo = (preset) => {
      run.command({ type: 'change', settings: settingsOf(preset) });
      return next('change-recorded').then(() => next('told'));
    };
    await next('told');
    const duplicated = await press('lose-ack');
    await switchTo('idempotent');
    await press('lose-ack');
    await switchTo('at-most-once');
    expect(() => run.command({ type: 'press', fault: { kind: 'lose-ack' } })).toThrow('acks=0');
    await next('told');
    const lost = await press('lose-request');

    const live = new Judge(events[0]);
    for (const event of events.slice(1)) live.add(event);
    expect(live.counters()).toMatchObject({ duplicated: 1, deduplicated: 1, lost: 1, retries: 2 });

    run.command({ type: 'stop' });
    const result = await run.result;
    expect(result.verdict.log).toEqual({ ...CLEAN_LOG, duplicated: [duplicated], lost: [lost] });
    expect((await play(rerunnable(result.scenario))).verdict).toEqual(result.verdict);
  });

  test('refuses a change that KafkaJS would refuse, and goes on', async () => {
    const { run, next } = start(paced, { stream: true });
    await next('told');
    const settings = settingsOf('idempotent');
    settings.producer.acks = 1;
    expect(() => run.command({ type: 'change', settings })).toThrow('needs acks: all');
    expect(() => run.command({ type: 'press', fault: { kind: 'crash-consumer' } })).toThrow(
      'needs a consumer',
    );
    await next('told');
    run.command({ type: 'stop' });
    expect((await run.result).verdict.log).toEqual(CLEAN_LOG);
  });

  test.each([
    ['pass', 'delay-request', false],
    ['lose-request', 'lose-request', false],
    ['lose-ack', 'lose-ack', true],
    ['late', 'delay-request', true],
  ])('a breakpoint decided as %s is recorded as %s', async (choice, kind, duplicates) => {
    const { run, next } = start({ ...paced, producer: { 'request.timeout.ms': 800 } }, { stream: true });
    await next('told');
    run.command({ type: 'hold' });
    const { request } = await next('held');
    run.command({ type: 'decide', request, choice });
    const { fault } = await next('fault-recorded');
    run.command({ type: 'stop' });
    const { scenario, verdict } = await run.result;
    expect(fault.kind).toBe(kind);
    expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: duplicates ? [fault.message] : [] });
    expect((await play(scenario)).verdict).toEqual(verdict);
  });
});
