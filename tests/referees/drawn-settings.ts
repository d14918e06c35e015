import fc from 'fast-check';
import { checkConfig } from '@/lib/features/config/check';
import { proposeFix } from '@/lib/features/config/fix';

/** Another seed draws other cases: `REFEREE_SEED=7 npx vitest run tests/referees`. */
const SEED = Number(process.env.REFEREE_SEED ?? 1);

/** A line that is there in one of `often` files, mostly with a usual value and now and then with an odd one. */
export function line(keys, usual, odd = [], often = 3) {
  const value =
    odd.length === 0
      ? fc.constantFrom(...usual)
      : fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 9 }, fc.constantFrom(...odd));
  const present = fc.tuple(fc.constantFrom(...[keys].flat()), value).map((pair) => [pair.join('=')]);
  return fc.oneof({ arbitrary: fc.constant([]), weight: often - 1 }, present);
}

/** Distinct properties files, each of some of these lines in any order. */
export function drawFiles(head, lines, count) {
  const file = fc
    .tuple(...lines)
    .map((drawn) => drawn.flat())
    .chain((drawn) => fc.shuffledSubarray(drawn, { minLength: drawn.length }))
    .map((drawn) => [...head, ...drawn].join('\n'));
  return [...new Set(fc.sample(file, { numRuns: 2 * count, seed: SEED, unbiased: true }))].slice(0, count);
}

/** Each file with acklab's producer, and each of its fixes with the producer that it promises. */
export function withFixes(files, options) {
  const cases = files.map((text) => ({ text, producer: checkConfig(text, options).producers[0] }));
  const fixes = files.flatMap((text) =>
    ['producer', 'outage', 'isolation'].flatMap((goal) => {
      const fix = proposeFix(text, options, 0, goal);
      return fix ? [{ text: fix.files[0].after, producer: fix.producer }] : [];
    }),
  );
  return { cases, fixes };
}

/** The cases in which acklab and the referee differ. */
export function disagreements(cases, ours, real) {
  return cases.flatMap(({ text }, index) =>
    ours[index] === real[index] ? [] : [{ text, ours: ours[index], real: real[index] }],
  );
}

export function tally(cases) {
  const counts = {};
  for (const { producer } of cases) {
    for (const name of [producer.guarantee, ...producer.refusals.map(({ code }) => code)])
      counts[name] = (counts[name] ?? 0) + 1;
  }
  return counts;
}
