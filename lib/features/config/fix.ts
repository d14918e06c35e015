import { INT32_MAX } from '@/lib/limits';
import { judgeFiles } from './check';
import { ConfigError } from './error';
import { type Files, readFiles, withOwnLines } from './files';
import { type Placement, placementsFor } from './placements';
import type { JudgedProducer } from './program';
import { idsOf, sideEffectsOf, situationsOf } from './side-effects';
import { applyEdits, type Edit } from './text';
import type { CheckOptions, ProducerCheck, Remark, SideEffectCode, Wanted } from './types';
import { OUTAGE_MS, repairs, wantedAgainst } from './wanted-settings';

export type FixGoal = 'producer' | 'isolation' | 'outage';

export interface ChangedFile {
  name: string;
  before: string;
  after: string;
}

export interface Fix {
  /** Each file that the fix changes, whole and unmasked. */
  files: ChangedFile[];
  /** What it changes besides this producer, such as another profile's settings. */
  sideEffects: Remark<SideEffectCode>[];
  /** What checking the fixed file gives. */
  producer: ProducerCheck;
}

/** The files, and what becomes of the one producer in them. */
interface State {
  files: Files;
  producer: JudgedProducer;
}

/** One change can bring a refusal to light, as when a transactional binder drops its bindings' own acks. */
const MOST_REPAIRS = 3;

function wantedFor(goal: FixGoal, producer: JudgedProducer): Wanted[] {
  if (goal === 'isolation') return wantedAgainst('read-uncommitted', producer);
  if (goal === 'outage') return wantedAgainst('retries-ran-out', producer);
  const { guarantee } = producer.weakest;
  if (guarantee === 'transactional' || guarantee === 'unknown') return [];
  return wantedAgainst(guarantee === 'idempotent' ? 'successor-repeats' : 'client-retry', producer);
}

function isReached(goal: FixGoal, before: ProducerCheck, after: ProducerCheck): boolean {
  if (goal === 'isolation') return after.consumer.isolation === 'read_committed';
  if (goal === 'outage')
    return after.outage !== null && (after.outage.unreachableMs ?? INT32_MAX) > OUTAGE_MS;
  return after.guarantee !== before.guarantee && /^(idempotent|transactional)$/.test(after.guarantee);
}

/** Undefined if the edits make the files unreadable, or lose the producer. */
function edited({ spans }: Files, edits: Edit[], options: CheckOptions, id: string): State | undefined {
  const [given, ...beside] = spans.map(({ name, text, start, end }) => {
    const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
    const own = edits
      .filter((edit) => edit.start >= start && edit.end <= end)
      .map((edit) => ({
        start: edit.start - start,
        end: edit.end - start,
        text: edit.text.replaceAll('\n', lineBreak),
      }));
    return { name, text: applyEdits(text, own) };
  });
  try {
    const files = readFiles(given?.text ?? '', { ...options, beside });
    const { producers } = judgeFiles(files, options);
    const producer = producers[idsOf(producers.map(({ check }) => check)).indexOf(id)];
    return producer && { files, producer };
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

function attempt(
  start: State,
  placement: Placement,
  wanted: Wanted[],
  options: CheckOptions,
  id: string,
): State | undefined {
  let state = edited(start.files, placement.edits(start.producer, wanted), options, id);
  for (let round = 0; round < MOST_REPAIRS && state?.producer.weakest.guarantee === 'refused'; round += 1) {
    const { files, producer } = state;
    state = edited(files, placement.edits(producer, repairs(producer.draft, producer.weakest)), options, id);
  }
  return state;
}

function fixOf(original: Files, { files, producer }: State, sideEffects: Fix['sideEffects']): Fix {
  const all = original.spans.map(({ name, text }, index) => ({
    name,
    before: text,
    after: files.spans[index]?.text ?? text,
  }));
  return {
    files: all.filter((file) => file.before !== file.after),
    sideEffects,
    producer: withOwnLines(producer.check, files),
  };
}

/**
 * The smallest change, in the file's own dialect, that reaches the goal and touches the fewest other profiles and clients.
 * All of them are checked again. Null means that nothing needs fixing, or that no change to these files does it safely.
 */
export function proposeFix(
  text: string,
  options: CheckOptions,
  index: number,
  goal: FixGoal = 'producer',
): Fix | null {
  const files = readFiles(text, options);
  const { producers, profiled } = judgeFiles(files, options);
  const producer = producers[index];
  const wanted = producer ? wantedFor(goal, producer) : [];
  const situations = wanted.length > 0 ? situationsOf(files, options, profiled) : null;
  if (!producer || !situations) return null;
  const id = idsOf(producers.map(({ check }) => check))[index] as string;
  // Written out, idempotence holds in every release of the client, but refuses any weaker acks that shares the line.
  const implied = wanted.filter(([name]) => name !== 'enable.idempotence');
  const variants = implied.length > 0 && implied.length < wanted.length ? [wanted, implied] : [wanted];
  const attempts = variants
    .flatMap((settings) => placementsFor(producer).map((placement) => ({ placement, settings })))
    .toSorted(
      (a, b) => Number(a.placement.isLastResort ?? false) - Number(b.placement.isLastResort ?? false),
    );
  let best: Fix | null = null;
  for (const { placement, settings } of attempts) {
    if (best && (best.sideEffects.length === 0 || placement.isLastResort)) break;
    const after = attempt({ files, producer }, placement, settings, options, id);
    if (!after || !isReached(goal, producer.check, after.producer.check)) continue;
    const sideEffects = sideEffectsOf(after.files, situations, goal === 'isolation' ? null : id);
    if (sideEffects && (!best || sideEffects.length < best.sideEffects.length))
      best = fixOf(files, after, sideEffects);
  }
  return best;
}
