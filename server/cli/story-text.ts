import type { RunEvent } from '@/lib/events/types';
import { translatorFor } from '@/lib/i18n';
import type { RunResult } from '@/lib/judge/types';
import { LIMITS } from '@/lib/limits';
import { cureFor } from '@/lib/story/cure';
import { messagesToTell, storyOf, timeText } from '@/lib/story/story';
import { viewOfEvents } from '@/lib/view/replay';
import type { RunView } from '@/lib/view/run-view';

const MOST_STORIES = 3;
const t = translatorFor('en');

function cureLines(view: RunView, message: number): string[] {
  const cure = cureFor(view, message);
  if (!cure) return [];
  if ('none' in cure) return [`${t('cure.noneTitle')}: ${t(`cure.none.${cure.none}`)}`];
  const title = t(cure.settings.length > 1 ? 'cure.several' : 'cure.title');
  return [`${title}: ${cure.settings.join(', ')}. ${t(`cure.why.${cure.why}`)}`];
}

function linesOf(view: RunView, message: number): string[] {
  const { steps, omitted, endings } = storyOf(view, message, t);
  const lines = steps.map(({ number, title, text, facts, event }) => {
    const wire = [timeText(t, event.t), ...facts.map(({ name, value }) => `${name} ${value}`)];
    return `${number}. ${title}. ${text} [${wire.join(', ')}]`;
  });
  if (omitted > 0) lines.push(t('story.omitted', { count: omitted }));
  lines.push(endings.map(({ text }) => text).join(' '), ...cureLines(view, message));
  return [`${t('story.title', { message: String(message) })}:`, ...lines.map((line) => `  ${line}`)];
}

/** The stories of a run's first anomalies, for a terminal. `events` is empty if the run was too long to keep them. */
export function storyLines({ verdict }: RunResult, events: RunEvent[]): string[] {
  const lists = Object.values(verdict).flatMap((part) => Object.values<number[]>(part ?? {}));
  if (lists.every((messages) => messages.length === 0)) return [];
  if (events.length === 0) {
    return [`Stories are told for runs of up to ${LIMITS.recordedMessages.toLocaleString('en')} messages.`];
  }
  const view = viewOfEvents(events);
  const told = messagesToTell(view, MOST_STORIES);
  const untold = view.anomalies().length - told.length;
  const lines = told.flatMap((message) => linesOf(view, message));
  return untold > 0 ? [...lines, t('report.untold', { count: untold })] : lines;
}
