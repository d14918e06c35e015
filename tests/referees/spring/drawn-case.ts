// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Spring writes placeholders this way.
import type { ConfigFile } from '@/lib/features/config/types';
import type { Dice } from './dice';
import { APPLICATIONS, type Application, type Key, ownKey, VARIABLES, variableValue } from './drawn-keys';
import { fileText, variablesText } from './drawn-text';

/** How documents name their profile: from Spring Boot 2.4 on, before it, or the old way under the new rules. */
export type Era = 'new' | 'old' | 'between';

export interface Case {
  /** The given one comes first. */
  files: ConfigFile[];
  profile?: string;
  cloudPlatform?: string;
  variables: Record<string, string>;
}

const PROFILES = ['prod', 'prod2', 'dev', 'eu', 'fast-kafka'];

function condition(dice: Dice, era: Era): Key {
  const name = () => dice.pick(...PROFILES, 'prod', 'default');
  const value = dice.pick(
    ...Array(6).fill(name()),
    [name(), name()],
    `!${name()}`,
    `${name()} & ${name()}`,
    `${name()} | ${name()}`,
    `${name()} & !${name()}`,
    `!(${name()} | ${name()}) & (${name()} | !${name()})`,
  );
  return { path: era === 'new' ? 'spring.config.activate.on-profile' : 'spring.profiles', value };
}

function profileKeys(dice: Dice, era: Era): Key[] {
  const names = () => dice.some(PROFILES, 1, 2);
  const chosen = era === 'old' ? names() : dice.pick(names(), names(), `\${STAGE:${dice.pick(...PROFILES)}}`);
  const groups = era === 'old' ? [] : dice.some(PROFILES, 0, 2);
  return [
    ...(dice.chance(30)
      ? [{ path: 'spring.profiles.active', value: dice.chance(5) ? '${STAGE}' : chosen }]
      : []),
    ...(dice.chance(25) ? [{ path: 'spring.profiles.include', value: names() }] : []),
    ...(dice.chance(10) ? [{ path: 'spring.profiles.default', value: names() }] : []),
    ...groups.map((name) => ({ path: `spring.profiles.group.${name}`, value: names() })),
  ];
}

function documentsOf(dice: Dice, era: Era, application: Application, name: string): Key[][] {
  const isBase = name.startsWith('application.');
  const settings = (least: number) => [
    ...dice.times(least, 3, application.draw),
    ...(dice.chance(20) ? [ownKey(dice)] : []),
  ];
  // Before 2.4 a profile may include others; from then on that stops the application.
  const misplaced = () => (dice.chance(era === 'old' ? 30 : 3) ? profileKeys(dice, era).slice(0, 1) : []);
  const platform = () =>
    era === 'new' && dice.chance(12)
      ? [
          {
            path: 'spring.config.activate.on-cloud-platform',
            value: dice.pick('kubernetes', 'KUBERNETES', 'heroku'),
          },
        ]
      : [];
  const later = () =>
    dice.chance(12)
      ? [...platform(), ...settings(1), ...(isBase && dice.chance(40) ? profileKeys(dice, era) : [])]
      : [condition(dice, era), ...platform(), ...misplaced(), ...settings(1)];
  const most = era === 'old' && name.endsWith('.properties') ? 0 : isBase ? 3 : dice.pick(0, 0, 1);
  return [
    [...(isBase ? profileKeys(dice, era) : misplaced()), ...settings(1)],
    ...dice.times(0, most, later),
  ];
}

/** What tells acklab which rules the release of the referee has, where the drawn documents may not. */
function signsOf(dice: Dice, era: Era): Key[][] {
  if (era === 'new') return [[{ path: 'spring.config.activate.on-profile', value: 'unused' }]];
  const sign = [{ path: 'spring.profiles', value: 'unused' }];
  if (era === 'between') return [sign, [{ path: 'spring.profiles.group.unused', value: 'dev' }]];
  return dice.chance(60) ? [[{ path: 'spring.config.use-legacy-processing', value: 'true' }]] : [sign];
}

function filesOf(dice: Dice, era: Era, application: Application): ConfigFile[] {
  const format = () => dice.pick('yml', 'yml', 'properties', 'yaml');
  const given = `application.${era === 'new' ? format() : 'yml'}`;
  const others = dice.times(
    0,
    3,
    () =>
      `application${dice.pick('', ...[...PROFILES, 'prod', 'default'].map((name) => `-${name}`))}.${format()}`,
  );
  const imported = era === 'new' && dice.chance(10) ? [`application-shared.${format()}`] : [];
  return [...new Set([given, ...others, ...imported])].map((name) => {
    const documents = imported.includes(name)
      ? [dice.times(1, 3, application.draw)]
      : documentsOf(dice, era, application, name);
    if (name === given) {
      documents[0].push(...application.fixed);
      dice
        .pick(...documents)
        .push(...imported.map((file) => ({ path: 'spring.config.import', value: `classpath:${file}` })));
      documents.push(...signsOf(dice, era));
    }
    return { name, text: fileText(dice, name, documents) };
  });
}

export function drawCase(dice: Dice, era: Era, kind: keyof typeof APPLICATIONS): Case {
  const application = APPLICATIONS[kind](dice);
  if (kind === 'boot' && era === 'new' && dice.chance(8)) {
    const keys = [...application.fixed, ...dice.times(1, 4, application.draw)].filter(
      ({ value }) => !value.includes('$'),
    );
    return { files: [{ name: '.env', text: variablesText(dice, keys) }], variables: {} };
  }
  const files = filesOf(dice, era, application);
  const named = PROFILES.filter((name) =>
    files.some((file) => new RegExp(`${name}(?![\\w-])`).test(file.name + file.text)),
  );
  const variables = Object.fromEntries(dice.some(VARIABLES, 0, 2).map((name) => [name, variableValue(dice)]));
  return {
    files,
    profile: named.length > 0 && dice.chance(75) ? dice.some(named, 1, 2).join() : undefined,
    cloudPlatform: era === 'new' && dice.chance(25) ? 'kubernetes' : undefined,
    variables: {
      ...(dice.chance(80) && { OTHER: variableValue(dice) }),
      ...(dice.chance(20) && { STAGE: dice.pick(...PROFILES) }),
      ...variables,
    },
  };
}
