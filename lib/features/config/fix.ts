import { INT32_MAX } from '@/lib/limits';
import { judgeClients } from './check';
import { lacksIdempotence } from './clients';
import { readFiles, withOwnLines } from './files';
import { type Change, smallestChange } from './fix-search';
import type { JudgedProducer } from './program';
import { idsOf } from './side-effects';
import type { CheckOptions, ProducerCheck, Wanted } from './types';
import { OUTAGE_MS, repairs, wantedAgainst } from './wanted-settings';

export type FixGoal = 'producer' | 'isolation' | 'outage';

export interface Fix extends Change {
  /** What checking the fixed file gives. */
  producer: ProducerCheck;
}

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
  const best = lacksIdempotence(after) ? /^at-least-once$/ : /^(idempotent|transactional)$/;
  return after.guarantee !== before.guarantee && best.test(after.guarantee);
}

/** Null means that nothing needs fixing, or that no change to these files does it safely. */
export function proposeFix(
  text: string,
  options: CheckOptions,
  index: number,
  goal: FixGoal = 'producer',
): Fix | null {
  const files = readFiles(text, options);
  const { producers, profiled } = judgeClients(files, options);
  const producer = producers[index];
  if (!producer) return null;
  const id = idsOf(producers)[index] as string;
  const wanted = wantedFor(goal, producer);
  // Written out, idempotence holds in every release of the client, but refuses any weaker acks that shares the line.
  const implied = wanted.filter(([name]) => name !== 'enable.idempotence');
  const found = smallestChange(
    { files, client: producer },
    {
      options,
      profiled,
      variants: implied.length < wanted.length ? [wanted, implied] : [wanted],
      target: goal === 'isolation' ? null : id,
      find: (judged) => judged.producers[idsOf(judged.producers).indexOf(id)],
      repairs: ({ draft, weakest }) => repairs(draft, weakest),
      isReached: ({ check }) => isReached(goal, producer.check, check),
    },
  );
  return found && { ...found.change, producer: withOwnLines(found.after.client.check, found.after.files) };
}
