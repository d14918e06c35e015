import type { RunEvent } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import { ANOMALIES, listOn } from '@/lib/core/view/anomalies';
import { viewOfEvents } from '@/lib/core/view/replay';
import type { RunView } from '@/lib/core/view/run-view';
import { cureFor } from '@/lib/explain/cure/cure';
import type { DiagnosedFinding } from '@/lib/explain/diagnosis/diagnose';
import { messagesToTell, storyOf, timeText } from '@/lib/explain/story/story';
import { causeText } from '@/lib/explain/wording/causes';
import { cureText, cureTitle } from '@/lib/explain/wording/cures';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { subjectOf } from '@/lib/explain/wording/subject';
import { type Translator, translatorFor } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import { numberList } from './result-text';

const MOST_STORIES = 3;

function cureLines(t: Translator, view: RunView, message: number): string[] {
  const cure = cureFor(view, message);
  if (!cure) return [];
  const settings = 'none' in cure ? '' : `${cure.settings.join(', ')}. `;
  return [`${cureTitle(t, cure)}: ${settings}${cureText(t, cure)}`];
}

/** Where the user finds the message in their own topic. */
function whereabouts(view: RunView, message: number, id: string | undefined): string {
  const partitions = view.judge.ownClient?.partitions;
  if (!partitions) return '';
  const records = view.logs.recordsOf('input', message).filter(({ cut }) => !cut);
  const sentTo = new Set(view.requests.attemptsOf(message).map(({ batch }) => batch.partition));
  const places = partitions
    .filter(({ partition }) => sentTo.has(partition))
    .map(({ partition, name, firstOffset }) => {
      const offsets = records
        .filter(({ event }) => event.partition === partition)
        .map(({ offset }) => firstOffset + offset);
      if (offsets.length === 0) return `${name}, no record`;
      return `${name}, ${offsets.length === 1 ? 'offset' : 'offsets'} ${numberList(offsets)}`;
    });
  return ` (${[...(id === undefined ? [] : [`id ${id}`]), ...places].join('; ')})`;
}

function linesOf(t: Translator, view: RunView, message: number, id: string | undefined): string[] {
  const { steps, omitted, endings } = storyOf(view, message, t);
  const lines = steps.map(({ number, title, text, facts, event }) => {
    const wire = [timeText(t, event.t), ...facts.map(({ name, value }) => `${name} ${value}`)];
    return `${number}. ${title}. ${text} [${wire.join(', ')}]`;
  });
  if (omitted > 0) lines.push(t('story.omitted', { count: omitted }));
  lines.push(endings.map(({ text }) => text).join(' '), ...cureLines(t, view, message));
  const title = t('story.title', { message: String(message) }) + whereabouts(view, message, id);
  return [`${title}:`, ...lines.map((line) => `  ${line}`)];
}

/** One finding of a trial: its cause, and the story of its first message. */
export function findingLines(view: RunView, { cause, messages: [message = 0] }: DiagnosedFinding): string[] {
  const t = translatorFor('en', subjectOf(view.environment));
  return [causeText(t, cause), ...linesOf(t, view, message, view.judge.ownClient?.idOf(message))];
}

/** The stories of a run's first anomalies, and its sentence. `events` is empty if the run was too long to keep them. */
export function storyLines(
  { verdict, ids }: RunResult & { ids?: Record<number, string> },
  events: RunEvent[],
): string[] {
  if (ANOMALIES.every((anomaly) => !listOn(verdict, anomaly)?.length)) return [];
  if (events.length === 0) {
    return [`Stories are told for runs of up to ${LIMITS.recordedMessages.toLocaleString('en')} messages.`];
  }
  const view = viewOfEvents(events);
  const t = translatorFor('en', subjectOf(view.environment));
  const told = messagesToTell(view, MOST_STORIES).sort((a, b) => a - b);
  const untold = view.affectedMessages().length - told.length;
  const lines = told.flatMap((message) => linesOf(t, view, message, ids?.[message]));
  if (untold > 0) lines.push(t('report.untold', { count: untold }));
  const { lead, clauses } = sentenceOf(t, view);
  return [...lines, `${lead}: ${clauses.map(({ text }) => text).join('; ')}.`];
}
