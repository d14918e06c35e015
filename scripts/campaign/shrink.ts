import { isDeepStrictEqual } from 'node:util';
import { PLAIN_AIM } from '@/lib/core/faults/catalogue';
import { differences } from '@/lib/core/scenario/changes';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { Scenario } from '@/lib/core/scenario/types';
import { withFewerFaults, withFewerMessages } from '@/lib/features/explore/shrink';
import { range } from '@/lib/range';

const SECTIONS = ['topic', 'producer', 'application', 'consumer', 'network'] as const;

function withOneMoreDefault(scenario: Scenario): object[] {
  return SECTIONS.flatMap((name) => {
    const usual = name === 'consumer' ? DEFAULT_CONSUMER : DEFAULT_SCENARIO[name];
    const unusual = Object.keys(differences(usual, scenario[name] ?? {})).filter((key) => key !== 'messages');
    return unusual.map((key) => ({ ...scenario, [name]: { ...scenario[name], [key]: undefined } }));
  });
}

function withPlainerFaults(scenario: Scenario): object[] {
  const { faults, application } = scenario;
  return faults.flatMap((fault, index) => {
    const { attempt, holdMs } = PLAIN_AIM;
    const plainer = [
      ...(fault.probability === undefined ? [] : range(1, application.messages)).map((message) => ({
        message,
        probability: undefined,
      })),
      ...('attempt' in fault && fault.attempt > attempt ? [{ attempt }] : []),
      ...('holdMs' in fault && fault.holdMs > holdMs ? [{ holdMs }] : []),
    ];
    return plainer.map((options) => ({ ...scenario, faults: faults.with(index, { ...fault, ...options }) }));
  });
}

function simplerThan(scenario: Scenario): Scenario[] {
  const candidates = [
    ...withFewerFaults(scenario),
    ...(scenario.changes.length > 0 ? [{ ...scenario, changes: [] }] : []),
    ...(scenario.consumer ? [{ ...scenario, consumer: undefined }] : []),
    ...withOneMoreDefault(scenario),
    ...withPlainerFaults(scenario),
    ...withFewerMessages(scenario),
    ...(scenario.seed === DEFAULT_SCENARIO.seed ? [] : [{ ...scenario, seed: undefined }]),
  ];
  return candidates.flatMap((candidate) => {
    try {
      const simpler = parseScenario(JSON.parse(JSON.stringify(candidate)));
      // A setting that another one implies comes back.
      return isDeepStrictEqual(simpler, scenario) ? [] : simpler;
    } catch {
      return [];
    }
  });
}

/** The search's own shrinking keeps the user's settings. Here they are drawn, so they shrink too. */
export async function shrunk(
  scenario: Scenario,
  stillShows: (simpler: Scenario) => Promise<boolean>,
): Promise<Scenario> {
  let best = scenario;
  // It goes on from the place of the last success, so that what has failed is tried again only in the next round.
  for (let at = 0, failures = 0; failures < simplerThan(best).length; ) {
    const candidates = simplerThan(best);
    const candidate = candidates[at % candidates.length] as Scenario;
    if (await stillShows(candidate)) [best, failures] = [candidate, 0];
    else [at, failures] = [(at + 1) % candidates.length, failures + 1];
  }
  return best;
}
