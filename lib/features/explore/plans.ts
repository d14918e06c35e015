import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { ClockKind } from '@/lib/core/events/types';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import type { Messages } from '@/lib/i18n';
import { INT32_MAX } from '@/lib/limits';
import { range } from '@/lib/range';
import { everyFault, fault, type Ground, outlastsRetries, whyUntried } from './faults';
import { probeOf, unitSize, withBearablePauses } from './probe';

/** What a search leaves out. */
export type Gap = keyof Messages['search']['gap'];

export type Plan = Pick<Scenario, 'faults' | 'seed'>;

export interface SearchSpace {
  /** The settings, with just enough messages and no fault. */
  probe: Scenario;
  /** How many ways there are to break one message. */
  faults: number;
  singles: number;
  pairs: number;
  /** The plans that the budget pays for. What a stage finds is shrunk once that stage is over. */
  stages: Plan[][];
  gaps: Gap[];
}

/** The first message meets a broker that knows nothing of the producer; a transaction has a start and an end. */
function tellingMessages(probe: Scenario): number[] {
  const size = unitSize(probe);
  const inTransaction = probe.producer['transactional.id'] !== null && size > probe.application.batchSize;
  return inTransaction ? [size + 1, 2 * size, 1] : [size + 1, 1];
}

/** Twice, and as often as it takes to use up the retries. A booking fails at each of its attempts. */
function repeats(probe: Scenario, clock: ClockKind): Fault[] {
  const counts = new Set(outlastsRetries(probe, clock) ? [probe.producer.retries + 1, 2] : [2]);
  counts.delete(1);
  const kinds = ['lose-ack', 'lose-request', 'fail-after-write', 'reject'] as const;
  const attempts = probe.consumer?.attempts ?? 1;
  return [
    ...(attempts > 1 ? [fault('fail-booking', { times: attempts })] : []),
    ...[...counts].flatMap((times) => kinds.map((kind) => fault(kind, { times }))),
  ];
}

/** One fault for each way in which things break; a delay or an error code breaks them in one of these ways too. */
function plainFaults(faults: Fault[]): Fault[] {
  const firstOf = (kind: Fault['kind']): Fault | [] => faults.find((one) => one.kind === kind) ?? [];
  const kinds = ['stop-followers', 'crash-leader', 'crash-producer', 'lose-request'] as const;
  const ofGroup = ['slow-booking', 'add-consumer'] as const;
  return [
    ...[...kinds, ...ofGroup].flatMap(firstOf),
    ...faults.filter(({ kind }) => ['lose-ack', 'crash-consumer', 'abort-transaction'].includes(kind)),
  ];
}

function* singlesOf(faults: Fault[], messages: number[]): Generator<Fault[]> {
  for (const message of messages) for (const one of faults) yield [{ ...one, message }];
}

/** On one message both orders count, since the first fault that matches fires first. */
function* pairsOf(
  faults: Fault[],
  places: [number, number][],
  isTried?: (first: Fault, second: Fault, message: number, then: number) => boolean,
): Generator<Fault[]> {
  for (const [message, then] of places)
    for (const first of faults)
      for (const second of faults)
        if (!isTried?.(first, second, message, then))
          yield [
            { ...first, message },
            { ...second, message: then },
          ];
}

/** Every message with itself and with each later one. Those of the telling messages lead, and near before far. */
function placesOfPairs(telling: number[], others: number[]): [number, number][] {
  const last = telling.length + others.length;
  return [telling, others].flatMap((firsts) =>
    range(0, last - 1).flatMap((apart) =>
      firsts
        .filter((first) => first + apart <= last)
        .map((first): [number, number] => [first, first + apart]),
    ),
  );
}

/** Endless. Each has a seed of its own, and so another order of a simulated network. */
function* drawnTriples(faults: Fault[], { seed, application }: Scenario): Generator<Plan> {
  const dice = xoroshiro128plus(seed % INT32_MAX);
  const draw = (): Fault => ({
    ...(faults[uniformInt(dice, 0, faults.length - 1)] as Fault),
    message: uniformInt(dice, 1, application.messages),
  });
  while (true) {
    const drawn = [draw(), draw(), draw()].sort((a, b) => Number(a.message) - Number(b.message));
    yield { faults: drawn, seed: uniformInt(dice, 1, INT32_MAX) };
  }
}

function affordable(stages: Iterable<Plan>[], budget: number): Plan[][] {
  let left = budget;
  return stages.map((stage) => {
    const plans: Plan[] = [];
    for (const plan of stage) {
      if (left-- <= 0) break;
      plans.push(plan);
    }
    return plans;
  });
}

function gapsOfProbe(scenario: Scenario, probe: Scenario, clock: ClockKind): Gap[] {
  const gaps: [Gap, boolean][] = [
    ['retries-outlast', !outlastsRetries(probe, clock)],
    ['smaller-units', unitSize(probe) < unitSize(scenario)],
    ['shorter-pauses', probe.application.intervalMs < scenario.application.intervalMs],
    ['long-polls', probe.consumer !== undefined],
    ['changes', scenario.changes.length > 0],
  ];
  return gaps.flatMap(([gap, applies]) => (applies ? gap : []));
}

/**
 * The plans for these settings follow from what can break, never from what would happen then. The most telling
 * singles and pairs come first, so that a small budget still reaches both.
 */
export function searchSpace(scenario: Scenario, ground: Ground, budget: number): SearchSpace {
  const { clock } = ground;
  const probe = withBearablePauses(probeOf(scenario), clock);
  const canFire = (planned: Fault): boolean => !whyUntried(planned, probe, ground);
  const catalogue = everyFault(probe, clock);
  const faults = catalogue.filter(canFire);
  const alone = [...faults, ...repeats(probe, clock).filter(canFire)];
  const plain = plainFaults(faults);

  const telling = tellingMessages(probe);
  const others = range(1, probe.application.messages).filter((message) => !telling.includes(message));
  const places = placesOfPairs(telling, others);
  const size = unitSize(probe);
  const isTelling = (message: number, then: number): boolean =>
    message === size + 1 && (then === message || then === message + size);
  const isEarly = (first: Fault, second: Fault, message: number, then: number): boolean =>
    isTelling(message, then) && plain.includes(first) && plain.includes(second);
  function* seeded(...lists: Iterable<Fault[]>[]): Generator<Plan> {
    for (const list of lists) for (const plan of list) yield { faults: plan, seed: probe.seed };
  }
  const early = pairsOf(
    plain,
    places.filter((place) => isTelling(...place)),
  );
  const stages = [
    seeded(singlesOf(alone, telling)),
    seeded(early, singlesOf(alone, others)),
    seeded(pairsOf(faults, places, isEarly)),
    drawnTriples(alone, probe),
  ];
  const untried = catalogue.flatMap((one) => whyUntried(one, probe, ground) ?? []);
  return {
    probe,
    faults: faults.length,
    singles: alone.length * probe.application.messages,
    pairs: faults.length ** 2 * places.length,
    stages: affordable(stages, budget),
    gaps: [...new Set(untried), ...gapsOfProbe(scenario, probe, clock)],
  };
}
