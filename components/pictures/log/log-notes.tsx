import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { nameOf } from '@/components/pictures/marks/picture';
import { OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';

type Note = [applies: boolean, text: string, outcome?: OutcomeKind];

/** What failing brokers cost: in messages, and in time without writes. */
function brokerNotes(t: Translator, view: RunView): Note[] {
  const { lost, failed } = view.verdict().log;
  const lastAnswer = (message: number): string | null | undefined =>
    view.requests.attemptsOf(message).at(-1)?.trace.delivered?.error;
  const acknowledged = lost.filter((message) => lastAnswer(message) === null);
  const refused = failed.every((message) => lastAnswer(message));
  const noLeader = Math.round(view.downtime.ms('noLeader', view.now));
  const tooFew = Math.round(view.downtime.ms('tooFewInSync', view.now));
  const embedded = view.environment.cluster === 'embedded';
  return [
    [acknowledged.length > 0, t('log.acknowledgedLost', { name: nameOf(acknowledged) }), 'lost'],
    [failed.length > 0, t(refused ? 'log.refused' : 'log.failed', { name: nameOf(failed) }), 'failed'],
    [tooFew > 0, t('log.tooFewInSync', { ms: tooFew })],
    [noLeader > 0, t(embedded ? 'log.embeddedFailover' : 'log.failover', { ms: noLeader })],
    [!embedded, t('log.notRevealed')],
  ];
}

export function LogNotes({ view, unplaced }: { view: RunView; unplaced: number[] }): ReactNode {
  const t = useTranslations();
  const notes: Note[] = [
    [unplaced.length > 0, t('log.neverSent', { name: nameOf(unplaced.toSorted((a, b) => a - b)) })],
    ...(view.replicas.troubled ? brokerNotes(t, view) : []),
  ];
  return (
    <ul className="flex shrink-0 flex-wrap items-center gap-x-3 text-fact text-muted empty:hidden">
      {notes
        .filter(([applies]) => applies)
        .map(([, text, outcome]) => (
          <li key={text} className={outcome && 'flex items-center gap-1.5 font-semibold text-ink'}>
            {outcome && <OutcomeBadge outcome={outcome} />}
            {text}
          </li>
        ))}
    </ul>
  );
}
