import { LIMITS } from '@/lib/limits';
import type { OpenFile } from '../open-files';
import { decoded } from '../open-files';
import { applicationFile } from '../spring/file-names';
import type { CheckOptions, DialectName } from '../types';
import { configurationsOf } from './configurations';
import { type Member, servicesOf } from './grouping';
import { frameworksUsedBy, withoutInjected } from './injected';
import { nameOf } from './paths';
import { gravestFirst } from './rows';
import type { Configuration, FoundFile, Service, Skipped, SkipReason, Survey } from './types';
import type { Walked } from './walk';

/** Without one of these, a file's `producer` or `retries` is something else's. */
const KAFKA_WORD =
  /kafka|sarama|\bkgo\b|debezium|bootstrap[._-]?servers|(\b|_|required)acks\b|enable[._-]?(idempotence|auto[._-]?commit)|auto[._-]?offset|transactional[._-]?id|processing[._-]guarantee|max[._-]poll|isolation[._-]level\W+read_|(producer|consumer)[._-]?(prop|conf|setting)|linger[._-]?ms|\bgroup\.id|connector\.class|mp[._]messaging|spring[._]cloud[._]stream/i;

function concernsKafka({ name, text }: OpenFile): boolean {
  if (applicationFile(name) && /\bbindings\b/.test(text)) return true;
  return KAFKA_WORD.test(name) || KAFKA_WORD.test(text);
}

async function openOrSkip({ path, read }: FoundFile): Promise<OpenFile | SkipReason> {
  const bytes = await read().catch(() => null);
  if (!bytes) return 'denied';
  if (bytes.includes(0)) return 'binary';
  return bytes.length > LIMITS.configurationBytes ? 'tooLarge' : decoded(nameOf(path), bytes);
}

/** Only one service's text is in memory at a time. `onProgress` gets the share of the files that is done. */
export async function survey(
  walked: Walked,
  options: CheckOptions,
  onProgress: (share: number) => void = () => {},
): Promise<Survey> {
  const skipped: Skipped[] = [...walked.skipped];
  const services: Service[] = [];
  const profiles = new Set<string>();
  let done = 0;
  const check = async ({ files, aside }: Member): Promise<[Configuration, DialectName[]][]> => {
    const read = await Promise.all(files.map(async (file) => ({ file, open: await openOrSkip(file) })));
    done += files.length;
    onProgress(done / walked.files.length);
    const usable = read.flatMap(({ file, open }) => {
      if (typeof open !== 'string') return { file, open };
      skipped.push({ path: file.path, reason: open });
      return [];
    });
    const open = usable.map((each) => each.open);
    const [first, ...others] = usable.map(({ file }) => file);
    const isNamed = files.some((file) => file.isNamed);
    if (!first || !(isNamed || open.some(concernsKafka))) return [];
    if (aside && !isNamed) {
      skipped.push(...usable.map(({ file }) => ({ path: file.path, reason: aside })));
      return [];
    }
    const found = configurationsOf([first, ...others], open, options);
    for (const profile of found.profiles) profiles.add(profile);
    const uses = open.flatMap(({ text }) => frameworksUsedBy(text));
    return found.configurations.map((configuration) => [configuration, uses]);
  };
  for (const [path, members] of servicesOf(walked.files)) {
    const found: [Configuration, DialectName[]][] = [];
    for (const member of members) found.push(...(await check(member)));
    if (found.length > 0) services.push({ path, configurations: withoutInjected(found) });
  }
  return { services: gravestFirst(services), skipped, files: done, profiles: [...profiles] };
}
