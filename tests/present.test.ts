import { expect, test } from 'vitest';
import { checkConfig } from '@/lib/config/check';
import { maskSecrets } from '@/lib/config/mask';
import { proofsFor } from '@/lib/config/proofs';
import { obstacleTo } from '@/lib/explore/faults';
import { maskHosts } from '@/lib/present/mask-hosts';
import { scriptFor } from '@/lib/present/script';
import { parseScenario } from '@/lib/scenario/parse';
import { CONFIGS } from './support/configs';

test('every sample configuration that a client accepts gives a presentation of valid runs', () => {
  let presented = 0;
  for (const { file, text, options } of CONFIGS) {
    for (const [index, producer] of checkConfig(text, options).producers.entries()) {
      const script = scriptFor(producer, proofsFor(text, options, index, producer));
      expect(Boolean(script), file).toBe(producer.effective !== null);
      if (!script) continue;
      presented++;
      expect(script.setUps.fixed.producer['enable.idempotence'], file).toBe(true);
      const scenarios = Object.values(script.runs).flatMap((runs) => runs ?? []);
      const applicable = scenarios.filter((run) => !run.faults.some((fault) => obstacleTo(fault, run, true)));
      for (const scenario of applicable) expect(() => parseScenario(scenario), file).not.toThrow();
    }
  }
  expect(presented).toBeGreaterThan(20);
});

test('hiding the hosts of a sample keeps its lines, and leaves no broker address', () => {
  for (const { file, text } of CONFIGS) {
    const shown = maskHosts(maskSecrets(text, file));
    expect(shown.split('\n'), file).toHaveLength(text.split('\n').length);
    expect(shown, file).not.toMatch(/\w\\?:\d?909\d/);
  }
});
