import type { Entry, Source } from '../containers/source';
import { remarkOn } from '../dialects/dialect';
import type { ProgramFile } from '../files';
import type { Home, Profiled, ProfileReader } from '../profiles';
import { bare, insertion, splitNames } from '../text';
import type { CheckOptions } from '../types';
import { activate } from './activation';
import {
  type Activation,
  type Document,
  documentsOf,
  holds,
  namesIn,
  type ReadList,
  springKeysOf,
} from './documents';
import { withImports } from './imports';
import { activateTheOldWay } from './old-activation';

/** The values of Spring Boot's CloudPlatform. */
export const CLOUD_PLATFORMS = [
  'none',
  'kubernetes',
  'cloud_foundry',
  'heroku',
  'sap',
  'nomad',
  'azure_app_service',
  'aws_ecs',
] as const;

const MOST_HOMES = 4;
const MOST_JOINED = 5;

const hasSeveralDocuments = ({ source }: ProgramFile): boolean => source.entries.some(({ part }) => part);

/** Only Spring Boot from 2.4 on gives these a meaning. */
function isNewStyle({ spring, file, onProfile }: Document): boolean {
  const keys = ['config.activate', 'config.import', 'profiles.group'];
  return (
    keys.some((key) => !spring.at(key).isEmpty) ||
    (file.source.syntax === 'properties' && onProfile.length > 0 && hasSeveralDocuments(file))
  );
}

/** The first is the answer. A second is what another release of Spring Boot, which the files do not rule out, makes of them. */
function readings(
  all: Document[],
  current: Activation,
  old: () => Activation,
  isOldStyle: boolean,
): Activation[] {
  if (springKeysOf(all).values('config.use-legacy-processing').at(-1)?.value === 'true') return [old()];
  if (all.some(isNewStyle)) return [current];
  const isRefused = (current.misplaced ?? current.disputed) !== undefined;
  if (isOldStyle) return isRefused ? [old()] : [old(), current];
  return isRefused ? [old(), current] : [current];
}

function homeIn({ entries }: Document): Home {
  const anchor = (entries.findLast(({ key }) => /kafka/i.test(key)) ?? entries.at(-1)) as Entry;
  return { holds: ({ part }) => part === anchor.part, add: anchor.add };
}

/** A document at the end of the last shared file, for exactly these profiles. */
function newHome(all: Document[], profiles: string[]): Home[] {
  const { end, source } = all.findLast(({ file }) => file.profile === undefined)?.file ?? {};
  if (end === undefined || (source?.syntax !== 'yaml' && source?.syntax !== 'properties')) return [];
  const [separator, joint, quote] = source.syntax === 'yaml' ? ['---', ': ', '"'] : ['#---', '=', ''];
  const condition = `spring.config.activate.on-profile${joint}${quote}${profiles.join(' & ')}${quote}`;
  const add: Home['add'] = (path, pairs) => {
    const lines = pairs.map(([key, value]) => [...path, key].join('.') + joint + value);
    return insertion(end, ['', separator, condition, ...lines, ''].join('\n'));
  };
  return [{ holds: () => false, add, isLastResort: profiles.includes('default') }];
}

function subsets([first, ...rest]: string[]): string[][] {
  return first === undefined ? [[]] : subsets(rest).flatMap((set) => [set, [first, ...set]]);
}

/** The profiles that the files name, and the sets of them that switch something on. */
function profilesIn(
  all: Document[],
  files: ProgramFile[],
): Pick<Profiled, 'named' | 'mentioned' | 'combinations'> {
  const profiles = springKeysOf(all).at('profiles');
  const conditions = all.flatMap(({ onProfile }) => onProfile.filter(({ value }) => !value.includes('${')));
  const named = [
    ...conditions.flatMap(({ value }) => namesIn(value)),
    ...profiles.at('group').names(),
    ...files.flatMap(({ profile }) => profile ?? []),
  ];
  const combinations = all.flatMap(({ file, onProfile }) => {
    const own = file.profile === undefined ? [] : [file.profile];
    return onProfile
      .filter(({ value }) => value.includes('&') || own.length > 0)
      .flatMap(({ value }) =>
        subsets(namesIn(value).slice(0, MOST_JOINED))
          .map((set) => [...own, ...set])
          .filter((set) => value.split(',').some((expression) => holds(expression, set))),
      );
  });
  const mentioned = profiles.entries.flatMap(({ value }) => value.match(/[\w.-]+/g) ?? []);
  return { named, mentioned: ['default', ...mentioned], combinations };
}

function malformedIn(all: Document[]): Entry | undefined {
  const isMalformed = (expression: string): boolean => holds(expression, []) === null;
  return all
    .flatMap(({ onProfile }) => onProfile)
    .find(({ value }) => !value.includes('${') && splitNames(value).some(isMalformed));
}

const isConditional = ({ file, onProfile, onPlatform }: Document): boolean =>
  file.profile !== undefined || onPlatform !== undefined || onProfile.length > 0;

export function springProfiles(files: ProgramFile[], options: CheckOptions, reader: ProfileReader): Profiled {
  const { chosen, main } = reader;
  const all = documentsOf(files);
  const sourceOf = (documents: Document[]): Source => ({
    ...main,
    entries: documents.flatMap(({ entries }) => entries),
  });
  const read: ReadList = (list, documents) =>
    reader.read(list, sourceOf(list.some(({ value }) => value.includes('${')) ? documents : []));
  const always = springKeysOf(all.filter((document) => !isConditional(document)));
  const platform = options.cloudPlatform ?? always.values('main.cloud-platform').at(-1)?.value;
  const platforms = all.flatMap(({ onPlatform }) => (onPlatform?.value ? [onPlatform] : []));
  const oldKey = all.flatMap(({ spring }) => spring.list('profiles')).find(({ value }) => value !== '');
  const current = activate(all, chosen, platform ?? 'none', read);
  const old = (): Activation => activateTheOldWay(all, chosen, read);
  const [first = current, rival] = readings(all, current, old, oldKey !== undefined);
  // Variables beat whatever a file imports, just as they beat the file itself, which is not seen either.
  const { documents, undecided = [], notes = [] } = main.syntax === 'env' ? first : withImports(first, all);
  const canAddDocument = first === current && !oldKey && all.some(({ spring }) => !spring.isEmpty);
  return {
    ...profilesIn(all, files),
    source: sourceOf(documents),
    everything: sourceOf(all),
    active: first.active,
    platforms: platforms.flatMap(({ value }) => CLOUD_PLATFORMS.filter((name) => bare(name) === bare(value))),
    isOld: oldKey !== undefined,
    rival: rival && {
      source: sourceOf(rival.documents),
      isRefused: rival.misplaced !== undefined,
      remark: {
        code: rival.misplaced ? 'misplacedSinceBoot24' : 'orderSinceBoot24',
        entry: rival.misplaced ?? oldKey,
      },
    },
    refusals: remarkOn('misplacedProfileKey', first.misplaced),
    undecided: [
      ...undecided,
      ...remarkOn('malformedProfiles', malformedIn(all)),
      ...remarkOn('disputedProfileKey', first.disputed),
    ],
    notes: [
      ...notes,
      ...remarkOn('oldProfileStyle', oldKey),
      ...remarkOn('noCloudPlatform', platform ? undefined : platforms[0]),
    ],
    homes: [
      ...documents.filter(isConditional).slice(-MOST_HOMES).toReversed().map(homeIn),
      ...(canAddDocument ? newHome(all, chosen.length > 0 ? chosen : first.active) : []),
    ],
  };
}
