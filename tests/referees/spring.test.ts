import { expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { proposeFix } from '@/lib/features/config/fix';
import { describeWith } from '../support/needs';
import { SHARE } from '../support/share';
import { harmOf, isRefused, pairsOf } from './spring/comparison';
import { Dice } from './spring/dice';
import { type Case, drawCase } from './spring/drawn-case';
import { askSpring } from './spring/real-spring';

const SEED = Number(process.env.ACKLAB_SEED ?? 1);
const TIMES = Number(process.env.ACKLAB_TIMES ?? 1);

const binder = (release, name = 'kafka') => [
  `org.springframework.cloud:spring-cloud-stream-binder-${name}:${release}`,
];
const oldBoot = (boot, kafka) => [
  `org.springframework.boot:spring-boot-autoconfigure:${boot}`,
  `org.springframework.kafka:spring-kafka:${kafka}`,
  'org.yaml:snakeyaml:1.30',
];

/** What runs, what it is, how it names profiles, its Kafka client, the binder's release, and how many cases are drawn. */
const REFEREES = [
  ['Spring Boot 4.0', binder('5.0.2'), 'boot', 'new', '4.1.2', undefined, 260],
  ['Spring Boot 3.5', binder('4.3.0'), 'boot', 'new', '3.8.1', undefined, 80],
  ['Spring Boot 2.7', oldBoot('2.7.18', '2.8.11'), 'boot', 'between', '3.1.2', undefined, 40],
  ['Spring Boot 2.3', oldBoot('2.3.12.RELEASE', '2.5.14.RELEASE'), 'boot', 'old', '2.5.1', undefined, 110],
  ['Cloud Stream 5.0.2', binder('5.0.2'), 'cloudStream', 'new', '4.1.2', '5.0.2', 30],
  ['Cloud Stream 5.0.1', binder('5.0.1'), 'cloudStream', 'new', '4.1.1', '5.0.1', 20],
  ['Cloud Stream 4.3.0', binder('4.3.0'), 'cloudStream', 'new', '3.8.1', '4.3.0', 20],
  [
    'the Streams binder 5.0.1',
    binder('5.0.1', 'kafka-streams'),
    'streamsBinder',
    'new',
    '4.1.1',
    '5.0.1',
    16,
  ],
] as const;

const argumentsOf = ({ files: [given, ...beside], ...choices }: Case, versions) =>
  [given.text, { ...choices, ...versions, fileName: given.name, beside }] as const;

function fixedCase(drawn: Case, fix): Case {
  const textOf = ({ name, text }) => fix.files.find((file) => file.name === name)?.after ?? text;
  return { ...drawn, files: drawn.files.map((file) => ({ name: file.name, text: textOf(file) })) };
}

/** A case with each of its fixes, and with one other profile under which Spring looks at all of them again. */
function trialOf(dice, era, kind, versions) {
  const drawn = drawCase(dice, era, kind);
  const check = checkConfig(...argumentsOf(drawn, versions));
  const fixes = check.producers
    .flatMap((_, index) =>
      ['producer', 'isolation', ...(dice.chance(15) ? ['outage'] : [])].map((goal) => ({
        goal,
        fix: proposeFix(...argumentsOf(drawn, versions), index, goal),
      })),
    )
    .filter(({ fix }) => fix)
    .map((proposal) => ({ ...proposal, fixed: fixedCase(drawn, proposal.fix) }));
  const profile = dice.pick(undefined, ...check.profiles.filter((name) => !/unused|shared/.test(name)));
  const elsewhere = (each) => ({ ...each, profile });
  const runs = [drawn, ...fixes.flatMap(({ fixed }) => [fixed, elsewhere(fixed), elsewhere(drawn)])];
  return { drawn, check, fixes, elsewhere, runs };
}

const shown = ({ files, ...choices }: Case) =>
  [JSON.stringify(choices), ...files.map(({ name, text }) => `==> ${name}\n${text}`)].join('\n');

describeWith(['java', 'javac', 'mvn'], 'Spring as the referee', () => {
  const total = { agreed: 0, referees: 0 };

  test.each(REFEREES)(
    '%s agrees with each verdict, and accepts each fix',
    (title, artifacts, kind, era, ...rest) => {
      const [clientVersion, frameworkVersion, count] = rest;
      const versions = { clientVersion, frameworkVersion };
      const trials = Dice.many(
        SEED * 100 + REFEREES.findIndex(([name]) => name === title),
        Math.ceil(count * TIMES * SHARE),
      ).map((dice) => trialOf(dice, era, kind, versions));
      const runs = new Map(trials.flatMap((trial) => trial.runs).map((run) => [shown(run), run]));
      const printed = askSpring([...artifacts], kind, [...runs.values()]);
      expect(printed).toHaveLength(runs.size);
      const answers = new Map([...runs.keys()].map((key, index) => [key, printed[index]]));
      const answersFor = (run) => answers.get(shown(run));
      const faults = [];
      const tally = { agreed: 0, unknown: 0, fixes: 0, sideEffects: 0, besideFixes: 0 };
      const guarantees = new Set();
      const compare = (run, check) => {
        const pairs = pairsOf(check, answersFor(run), kind, shown(run).includes('binders'));
        const names = Object.keys(answersFor(run)).filter((name) => name !== 'application');
        const wrong = [
          ...pairs.filter(({ ours, real }) => ours !== 'unknown' && ours !== real),
          ...names
            .filter((name) => !pairs.some((pair) => pair.name === name))
            .map((name) => ({ name, ours: 'not listed' })),
        ];
        if (wrong.length > 0)
          faults.push(`${JSON.stringify(wrong)}\n${JSON.stringify(answersFor(run))}\n${shown(run)}`);
        return pairs.every(({ ours }) => ours !== 'unknown');
      };
      for (const { drawn, check, fixes, elsewhere } of trials) {
        tally[compare(drawn, check) ? 'agreed' : 'unknown'] += 1;
        for (const { guarantee } of check.producers) guarantees.add(guarantee);
        for (const { goal, fix, fixed } of fixes) {
          compare(fixed, checkConfig(...argumentsOf(fixed, versions)));
          const own = fix.producer.name ?? 'producer';
          const admits = (code, name) =>
            fix.sideEffects.some((effect) => effect.code === code && (!name || effect.key === name));
          const isAdmittedHere = (name) =>
            name === own ||
            (goal === 'isolation' && /consumer|-in-/.test(name)) ||
            admits('changesClient', name) ||
            (name === 'consumer' && admits('changesUnnamedClient'));
          const { activeProfiles } = checkConfig(...argumentsOf(elsewhere(drawn), versions));
          const isAdmittedThere =
            `${activeProfiles}` === `${check.activeProfiles}`
              ? isAdmittedHere
              : () => admits('changesProfile');
          const harm = [
            ...(isRefused(answersFor(fixed)[own] ?? 'refused') ? ['the fix is refused'] : []),
            ...harmOf(answersFor(drawn), answersFor(fixed), isAdmittedHere),
            ...harmOf(answersFor(elsewhere(drawn)), answersFor(elsewhere(fixed)), isAdmittedThere),
          ];
          if (harm.length > 0)
            faults.push(
              `${harm}\nelsewhere: ${elsewhere(drawn).profile}\n${shown(drawn)}\nFIXED ${shown(fixed)}`,
            );
          tally.fixes += 1;
          tally.sideEffects += Number(fix.sideEffects.length > 0);
          tally.besideFixes += Number(fix.files.some(({ name }) => name !== drawn.files[0].name));
        }
      }
      console.info(`${title}: ${JSON.stringify(tally)} in ${runs.size} starts`);
      const shortest = faults.toSorted((a, b) => a.length - b.length).slice(0, 3);
      expect(faults.length, shortest.join('\n\n')).toBe(0);
      expect(tally.unknown).toBeLessThan(trials.length / 4);
      expect(tally.fixes).toBeGreaterThan(trials.length / 3);
      expect(guarantees.size).toBeGreaterThanOrEqual((kind === 'boot' ? 5 : 3) * SHARE);
      total.agreed += tally.agreed;
      total.referees += 1;
    },
    600_000 * TIMES,
  );

  test('at least 500 cases, or that share of them, had a verdict and agreed', () => {
    expect(total.referees).toBe(REFEREES.length);
    expect(total.agreed).toBeGreaterThanOrEqual(500 * SHARE);
  });
});
