import type { RunView } from '@/lib/core/view/run-view';
import type { DiagnosedFinding } from '@/lib/explain/diagnosis/diagnose';
import { type Story, storyOf, timeText } from '@/lib/explain/story/story';
import type { Translator } from '@/lib/i18n';
import { adviceFor } from './advice';
import { causeText, findingTitle } from './causes';

/** A finding in plain texts, which may hold the user's ids. */
export interface Account {
  title: string;
  cause: string;
  /** These three tell of its first message. */
  storyTitle: string;
  steps: string[];
  ending: string;
  adviceTitle: string;
  advice: string[];
}

const MOST_OFFSETS_SHOWN = 20;

/** The user's id for the message, and where they find it in their own topics. Empty for the bank. */
export function whereabouts(
  t: Translator,
  { judge, logs, requests }: RunView,
  message: number,
  id = judge.ownClient?.idOf(message),
): string {
  const sentTo = new Set(requests.attemptsOf(message).map(({ batch }) => batch.partition));
  const places = (judge.ownClient?.partitions ?? []).flatMap(({ topic, partition, name, firstOffset }) => {
    if (topic === 'other') return [];
    const offsets = logs
      .recordsOf(topic, message)
      .flatMap(({ cut, event, offset }) =>
        !cut && event.partition === partition ? firstOffset + offset : [],
      );
    if (offsets.length === 0 && !sentTo.has(partition)) return [];
    const shown =
      offsets.slice(0, MOST_OFFSETS_SHOWN).join(', ') + (offsets.length > MOST_OFFSETS_SHOWN ? ', …' : '');
    return t('service.place', { partition: name, count: offsets.length, offsets: shown });
  });
  return [...(id === undefined ? [] : [t('service.id', { id })]), ...places].join('; ');
}

export function storyTitle(t: Translator, view: RunView, message: number, id?: string): string {
  const where = whereabouts(t, view, message, id);
  return t('story.title', { message: String(message) }) + (where && ` (${where})`);
}

/** Numbered, each with its facts from the wire. */
export function stepLines(t: Translator, { steps, omitted }: Story): string[] {
  const lines = steps.map(({ number, title, text, facts, event }) => {
    const wire = [timeText(t, event.t), ...facts.map(({ name, value }) => `${name} ${value}`)];
    return `${number}. ${title}. ${text} [${wire.join(', ')}]`;
  });
  return omitted > 0 ? [...lines, t('story.omitted', { count: omitted })] : lines;
}

export function endingText({ endings }: Story): string {
  return endings.map(({ text }) => text).join(' ');
}

export function accountOf(t: Translator, view: RunView, finding: DiagnosedFinding): Account {
  const [message = 0] = finding.messages;
  const story = storyOf(view, message, t);
  const advice = adviceFor(t, view, message, finding.cause);
  return {
    title: findingTitle(t, finding),
    cause: advice?.why ?? causeText(t, finding.cause),
    storyTitle: storyTitle(t, view, message),
    steps: stepLines(t, story),
    ending: endingText(story),
    adviceTitle: t('service.adviceTitle'),
    advice: advice?.paragraphs ?? [],
  };
}
