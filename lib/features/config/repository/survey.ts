import { LIMITS } from '@/lib/limits';
import { decoded, type OpenFile } from '../open-files';
import { applicationFile } from '../spring/file-names';
import type { CheckOptions } from '../types';
import { configurationsOf } from './configurations';
import { type Member, servicesOf } from './grouping';
import { leftToDefaults, type Wired, wiringOf, withoutInjected } from './injected';
import { nameOf } from './paths';
import { gravestFirst } from './rows';
import type { FoundFile, Skipped, SkipReason, Survey } from './types';
import type { Walked } from './walk';

/** Without one of these, a file's `producer` or `retries` is something else's. */
const KAFKA_WORD =
  /kafka|sarama|\bkgo\b|\beach(Message|Batch)\b|debezium|bootstrap[._-]?servers|(\b|_|required)acks\b|enable[._-]?(idempotence|auto[._-]?commit)|auto[._-]?offset|transactional[._-]?id|processing[._-]guarantee|max[._-]poll|isolation[._-]level\W+read_|(producer|consumer)[._-]?(prop|conf|setting)|linger[._-]?ms|\bgroup\.id|connector\.class|mp[._]messaging|spring[._]cloud[._]stream/i;

/** A log or a text only tells of what is set elsewhere. */
const REPORT = /\.(log|txt|mdx?|adoc|rst)$/i;

function concernsKafka({ name, text }: OpenFile): boolean {
  if (applicationFile(name) && /\bbindings\b/.test(text)) return true;
  return KAFKA_WORD.test(name) || KAFKA_WORD.test(text.replaceAll('\0', ''));
}

async function openOrSkip({ path, read }: FoundFile): Promise<OpenFile | SkipReason> {
  const bytes = await read().catch(() => null);
  if (!bytes) return 'denied';
  // Windows saves settings as UTF-16. Such a file is refused when it is checked, and so meets no requirement.
  const isUtf16 = /^(255,254|254,255)$/.test(bytes.subarray(0, 2).join());
  if (bytes.includes(0) && !isUtf16) return 'binary';
  return bytes.length > LIMITS.configurationBytes ? 'tooLarge' : decoded(nameOf(path), bytes);
}

/** What a set of files gives, and what of it was skipped. */
interface Checked {
  member: Member;
  found: Wired[];
  skipped: Skipped[];
  profiles: string[];
}

async function checkMember(member: Member, options: CheckOptions): Promise<Checked> {
  const { files, aside } = member;
  const read = await Promise.all(files.map(async (file) => ({ file, open: await openOrSkip(file) })));
  const usable = read.flatMap(({ file, open }) => (typeof open === 'string' ? [] : { file, open }));
  const skipped = read.flatMap(({ file, open }) =>
    typeof open === 'string'
      ? {
          path: file.path,
          reason: open,
          isUnseen: open !== 'binary' && (file.isNamed || !(aside || REPORT.test(file.path))),
        }
      : [],
  );
  const nothing = { member, found: [], skipped, profiles: [] };
  const open = usable.map((each) => each.open);
  const [first, ...others] = usable.map(({ file }) => file);
  const isNamed = files.some((file) => file.isNamed);
  if (!first || !(isNamed || open.some(concernsKafka))) return nothing;
  if (aside && !isNamed)
    return {
      ...nothing,
      skipped: [...skipped, ...usable.map(({ file }) => ({ path: file.path, reason: aside }))],
    };
  const { configurations, profiles } = configurationsOf([first, ...others], open, options);
  const wiring = wiringOf(open[0]?.text ?? '');
  return {
    ...nothing,
    profiles,
    found: configurations.map((configuration) => ({ configuration, ...wiring })),
  };
}

async function checkService(
  members: Member[],
  options: CheckOptions,
  onChecked: (member: Member) => void,
): Promise<Checked[]> {
  const checked: Checked[] = [];
  for (const member of members) {
    checked.push(await checkMember(member, options));
    onChecked(member);
  }
  const injected = leftToDefaults(checked.flatMap(({ found }) => found));
  const isAffected = ({ member }: Checked): boolean =>
    injected.length > 0 && applicationFile(nameOf(member.files[0].path)) !== null;
  return Promise.all(
    checked.map((each) => (isAffected(each) ? checkMember(each.member, { ...options, injected }) : each)),
  );
}

/** No text stays in memory. `onProgress` gets the share of the files that is done. */
export async function survey(
  walked: Walked,
  options: CheckOptions,
  onProgress: (share: number) => void = () => {},
): Promise<Survey> {
  let files = 0;
  const count = (member: Member): void => {
    files += member.files.length;
    onProgress(files / walked.files.length);
  };
  const all: [path: string, Checked[]][] = [];
  for (const [path, members] of servicesOf(walked.files))
    all.push([path, await checkService(members, options, count)]);
  const services = all
    .map(([path, checked]) => ({
      path,
      configurations: withoutInjected(checked.flatMap(({ found }) => found)),
    }))
    .filter(({ configurations }) => configurations.length > 0);
  const checked = all.flatMap(([, each]) => each);
  return {
    services: gravestFirst(services),
    skipped: [...walked.skipped, ...checked.flatMap(({ skipped }) => skipped)],
    files,
    profiles: [...new Set(checked.flatMap(({ profiles }) => profiles))],
  };
}
