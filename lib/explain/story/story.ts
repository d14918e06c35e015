import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import { ANOMALIES, type Anomaly, harmOf } from '@/lib/core/view/anomalies';
import type { RunView } from '@/lib/core/view/run-view';
import { groupHistoryOf } from '@/lib/explain/diagnosis/group/history';
import { isOfService } from '@/lib/explain/diagnosis/service/instances';
import type { Tone } from '@/lib/explain/wording/sentence';
import type { Translator } from '@/lib/i18n';
import { tellConsumerEvent, tellProducerEvent } from './actor-steps';
import { tellGroup } from './group-steps';
import { tellClusterEvent, tellUncleanElection } from './log-steps';
import { tellRequestEvent } from './request-steps';
import { tellService } from './service/service-steps';
import { type Facts, type Step, type StepKind, Telling } from './telling';

/** A longer story keeps only the first two and the last of each kind of step. */
const MOST_STEPS = 16;

export interface StoryStep extends Omit<Step, 'facts'> {
  number: number;
  title: string;
  facts: { name: string; value: string }[];
}

export interface Story {
  message: number;
  steps: StoryStep[];
  /** How many repetitive steps were left out. */
  omitted: number;
  /** What the verdict says of it. Empty until the run has settled, unless there is evidence already. */
  endings: { tone: Tone; text: string }[];
}

function withoutRepetition(steps: Step[]): Step[] {
  if (steps.length <= MOST_STEPS) return steps;
  // Among many retries, the one that differs is the one that matters.
  const sortOf = ({ kind, text }: Step): string => (kind === 'retried' ? text : kind);
  const lastOfSort = new Map(steps.map((step) => [sortOf(step), step]));
  const seen = new Map<string, number>();
  return steps.filter((step) => {
    const count = (seen.get(sortOf(step)) ?? 0) + 1;
    seen.set(sortOf(step), count);
    return count <= 2 || lastOfSort.get(sortOf(step)) === step;
  });
}

/** A lone consumer's crash is told without the group. Whatever else repeats a record cannot be. */
function needsMembers({ view, evidence }: Telling): boolean {
  const why = evidence.rereading('ledger.duplicated')?.why;
  return isAboutGroup(view.scenario) || (why !== undefined && why !== 'crashed');
}

/** A story of the group needs the room. Where nothing befell the record on its way, its arrival tells all of that. */
function withoutPlainSending({ steps, evidence, view, message }: Telling): Step[] {
  const isPlain = evidence.attempts.length === 1 && evidence.all('told').at(-1)?.outcome === 'success';
  const isHit = evidence.all('fault-fired').some(({ request }) => request !== undefined);
  const hasArrived = !view.anomaliesOf(message).some((anomaly) => anomaly.startsWith('log.'));
  if (!isPlain || isHit || !hasArrived) return steps;
  return steps.filter(({ kind }) => kind !== 'sent' && kind !== 'toldSuccess');
}

function factList(t: Translator, facts: Facts = {}): StoryStep['facts'] {
  return Object.entries(facts).flatMap(([name, value]) =>
    value === undefined ? [] : { name, value: value === null ? t('story.none') : String(value) },
  );
}

function titleOf(t: Translator, view: RunView, { kind, consumer, title }: Step): string {
  if (title) return title;
  const member = consumer === undefined ? 'none' : String(groupHistoryOf(view).member(consumer).place);
  return t(`story.step.${kind as Exclude<StepKind, `service.${string}`>}`, { member });
}

/** A service's input is acklab's own, so that it is stored says nothing. */
function cleanEndingsOfService(t: Translator, { judge }: RunView): Story['endings'] {
  const seen = (['ledger', 'output'] as const).filter((part) => judge.parts[part]);
  if (seen.length > 0) return seen.map((part) => ({ tone: 'stored', text: t(`service.once.${part}`) }));
  return judge.ownClient?.service?.input
    ? [{ tone: 'undecided', text: t('service.once.untested') }]
    : [{ tone: 'stored', text: t('story.ending.stored') }];
}

function endingsOf(t: Translator, view: RunView, anomalies: Anomaly[]): Story['endings'] {
  if (anomalies.length === 0 && view.settled && isOfService(view)) return cleanEndingsOfService(t, view);
  if (anomalies.length === 0 && view.settled) {
    return [
      { tone: 'stored', text: t(view.scenario.consumer ? 'story.ending.booked' : 'story.ending.stored') },
    ];
  }
  // What the log has lost is missing everywhere after it.
  const told = anomalies.includes('log.lost')
    ? anomalies.filter((anomaly) => !/^(output|ledger)\.lost/.test(anomaly))
    : anomalies;
  return told.map((anomaly) => ({ tone: harmOf(anomaly), text: t(`story.ending.${anomaly}`) }));
}

function tornEnding(t: Translator, view: RunView, message: number): Story['endings'] {
  return view.judge.torn.messages.includes(message) ? [{ tone: 'torn', text: t('story.ending.torn') }] : [];
}

function stepsOf(telling: Telling): Step[] {
  const { view, message } = telling;
  if (isOfService(view)) {
    tellService(telling);
    return telling.steps;
  }
  const namesMembers = needsMembers(telling);
  // What cost a lost message its place, such as the leader's death, may come after its last own event.
  for (const event of view.timeline.around([message], telling.isOn('log.lost'))) {
    tellRequestEvent(telling, event);
    tellClusterEvent(telling, event);
    tellProducerEvent(telling, event);
    if (!namesMembers) tellConsumerEvent(telling, event);
  }
  tellUncleanElection(telling);
  if (namesMembers) tellGroup(telling);
  return namesMembers ? withoutPlainSending(telling) : telling.steps;
}

/** What happened to one message, and why, read from the run's events alone. */
export function storyOf(view: RunView, message: number, t: Translator): Story {
  const told = stepsOf(new Telling(view, message, t));
  const placeOf = ({ event }: Step): number => view.timeline.indexOf(event);
  const steps = withoutRepetition(told.toSorted((a, b) => placeOf(a) - placeOf(b)));
  return {
    message,
    steps: steps.map((step, index) => ({
      ...step,
      number: index + 1,
      title: titleOf(t, view, step),
      facts: factList(t, step.facts),
    })),
    omitted: told.length - steps.length,
    endings: [...endingsOf(t, view, view.anomaliesOf(message)), ...tornEnding(t, view, message)],
  };
}

/** At most `most` anomalies to tell: first one of each sort, the gravest first, so that like ones hide no other. */
export function messagesToTell(view: RunView, most: number): number[] {
  const all = view.affectedMessages();
  const firstOfSort = new Map<string, number>();
  for (const message of all) {
    const sort = view.anomaliesOf(message).join();
    if (!firstOfSort.has(sort)) firstOfSort.set(sort, message);
  }
  const gravity = (message: number): number =>
    Math.min(...view.anomaliesOf(message).map((one) => ANOMALIES.indexOf(one)));
  const firsts = [...firstOfSort.values()].sort((a, b) => gravity(a) - gravity(b));
  return [...new Set([...firsts, ...all.slice(0, most)])].slice(0, most);
}

export function timeText(t: Translator, ms: number): string {
  return ms < 10_000 ? t('story.ms', { ms: Math.round(ms) }) : t('story.seconds', { seconds: ms / 1000 });
}
