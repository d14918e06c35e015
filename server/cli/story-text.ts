import type { RunEvent } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import { ANOMALIES, listOn } from '@/lib/core/view/anomalies';
import { viewOfEvents } from '@/lib/core/view/replay';
import type { RunView } from '@/lib/core/view/run-view';
import { cureFor } from '@/lib/explain/cure/cure';
import type { DiagnosedFinding } from '@/lib/explain/diagnosis/diagnose';
import { messagesToTell, storyOf } from '@/lib/explain/story/story';
import { accountOf, endingText, stepLines, storyTitle } from '@/lib/explain/wording/account';
import { adviceFor } from '@/lib/explain/wording/advice';
import { cureText, cureTitle } from '@/lib/explain/wording/cures';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { subjectOf } from '@/lib/explain/wording/subject';
import { type Translator, translatorFor } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import { indented } from './columns';

const MOST_STORIES = 3;

function cureLines(t: Translator, view: RunView, message: number): string[] {
  const cure = cureFor(view, message);
  if (!cure) return [];
  const settings = 'none' in cure ? '' : `${cure.settings.join(', ')}. `;
  return [`${cureTitle(t, cure)}: ${settings}${cureText(t, cure)}`];
}

const titled = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${title}:`, ...indented(lines)] : [];

function linesOf(t: Translator, view: RunView, message: number, id: string | undefined): string[] {
  const story = storyOf(view, message, t);
  const lines = [...stepLines(t, story), endingText(story), ...cureLines(t, view, message)];
  return titled(storyTitle(t, view, message, id), lines);
}

/** For a service. Messages that fared alike share theirs. */
function adviceLines(t: Translator, view: RunView, messages: number[]): string[] {
  const all = messages.flatMap((message) => adviceFor(t, view, message) ?? []);
  const distinct = new Map(all.map((advice) => [advice.paragraphs.join() || advice.why, advice]));
  return [...distinct.values()].flatMap(({ why, paragraphs }) => [
    why,
    ...titled(t('service.adviceTitle'), paragraphs),
  ]);
}

/** One finding of a trial: its cause, the story of its first message, and what to change. */
export function findingLines(view: RunView, finding: DiagnosedFinding): string[] {
  const account = accountOf(translatorFor('en', subjectOf(view.environment)), view, finding);
  return [
    account.cause,
    ...titled(account.storyTitle, [...account.steps, account.ending]),
    ...titled(account.adviceTitle, account.advice),
  ];
}

/** The stories of a run's first anomalies, and its sentence. `events` is empty if the run was too long to keep them. */
export function storyLines(
  { verdict, ids, service }: RunResult & { ids?: Record<number, string> },
  events: RunEvent[],
): string[] {
  const isClean = ANOMALIES.every((anomaly) => !listOn(verdict, anomaly)?.length);
  if (isClean && (!service || events.length === 0)) return [];
  if (events.length === 0) {
    return [`Stories are told for runs of up to ${LIMITS.recordedMessages.toLocaleString('en')} messages.`];
  }
  const view = viewOfEvents(events);
  const t = translatorFor('en', subjectOf(view.environment));
  const told = messagesToTell(view, MOST_STORIES).sort((a, b) => a - b);
  const untold = view.affectedMessages().length - told.length;
  const lines = told.flatMap((message) => linesOf(t, view, message, ids?.[message]));
  if (untold > 0) lines.push(t('report.untold', { count: untold }));
  lines.push(...adviceLines(t, view, told));
  const { lead, clauses } = sentenceOf(t, view);
  return [...lines, `${lead}: ${clauses.map(({ text }) => text).join('; ')}.`];
}
