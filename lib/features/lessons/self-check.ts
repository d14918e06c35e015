import type { ClientObstacles } from '@/lib/core/clients/types';
import { clusterRefuses } from '@/lib/core/faults/obstacles';
import type { Scenario } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { clientObstacleText } from '@/lib/explain/wording/clients';
import type { Translator } from '@/lib/i18n';
import { type AgendaItem, type Course, lessonOf } from './agenda';
import { CHALLENGES, markOf } from './challenges';
import { outcomeOf } from './outcome';
import type { Step } from './types';

/** Something that the trainer should know of a step before the room arrives. */
export interface Snag {
  /** The step cannot be taught as it is. */
  blocks: boolean;
  text(t: Translator): string;
}

/** What the room will be taught with. */
export interface Venue {
  cluster: { brokerFaults: boolean };
  clients: ClientObstacles;
  /** Runs a scenario as the room would. It rejects if there is no verdict. */
  run(scenario: Scenario, by: 'presenter' | 'seat'): Promise<JudgedRun>;
}

/** What is known of a step without running it. One that is blocked here is not run. */
const FORESEEN: ((scenario: Scenario, venue: Venue) => Snag | false)[] = [
  ({ client }, { clients }) =>
    clients[client] !== undefined && {
      blocks: true,
      text: (t) => clientObstacleText(t, client, clients) ?? '',
    },
  ({ faults }, { cluster }) =>
    clusterRefuses(faults, cluster) && { blocks: false, text: (t) => t('room.selfCheck.embedded') },
];

const blocking = (text: Snag['text']): Snag[] => [{ blocks: true, text }];

function noVerdict({ message }: Error): Snag[] {
  return blocking((t) => `${t('room.selfCheck.noVerdict')} ${message}`);
}

function snagsOfRun(step: Step, { view }: JudgedRun): Snag[] {
  const { objection, contradictions, right, reading } = outcomeOf(step, view);
  if (objection) return blocking((t) => t(`lessons.objection.${objection}`));
  if (contradictions.length > 0)
    return blocking((t) => t('lessons.contradicted', { details: contradictions.join('; ') }));
  return right ? [] : blocking((t) => t('room.selfCheck.noOption', { reading }));
}

async function snagsOfStep(step: Step, venue: Venue): Promise<Snag[]> {
  const foreseen = FORESEEN.flatMap((check) => check(step.scenario, venue) || []);
  if (foreseen.some(({ blocks }) => blocks)) return foreseen;
  const seen = await venue.run(step.scenario, 'presenter').then((run) => snagsOfRun(step, run), noVerdict);
  return [...foreseen, ...seen];
}

/** Runs every step of a lesson, or a challenge as it starts, and gives the snags of each. */
export async function rehearse(course: Course, item: AgendaItem, venue: Venue): Promise<Snag[][]> {
  if (item.kind !== 'challenge')
    return Promise.all(lessonOf(course, item)?.steps.map((step) => snagsOfStep(step, venue)) ?? []);
  const challenge = CHALLENGES[item.id];
  const snagsOf = ({ result }: JudgedRun): Snag[] =>
    markOf(challenge, result) === 'notYet' ? [] : blocking((t) => t('room.selfCheck.oddStart'));
  return [await venue.run(challenge.start, 'seat').then(snagsOf, noVerdict)];
}
