import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { nameOf } from '@/components/marks/picture';
import { OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import type { Translator } from '@/lib/i18n';
import type { RunView } from '@/lib/view/run-view';

interface Note {
  text: string;
  outcome?: OutcomeKind;
}

/** What failing brokers cost: in messages, and in time without writes. */
function brokerNotes(t: Translator, view: RunView): (Note | false)[] {
  const { lost, failed } = view.verdict().log;
  const lastAnswer = (message: number): string | null | undefined =>
    view.requests.attemptsOf(message).at(-1)?.trace.delivered?.error;
  const acknowledged = lost.filter((message) => lastAnswer(message) === null);
  const refused = failed.every((message) => lastAnswer(message));
  const noLeader = Math.round(view.downtime.ms('noLeader', view.now));
  const tooFew = Math.round(view.downtime.ms('tooFewInSync', view.now));
  const embedded = view.environment.cluster === 'embedded';
  return [
    acknowledged.length > 0 && {
      outcome: 'lost',
      text: t('log.acknowledgedLost', { name: nameOf(acknowledged) }),
    },
    failed.length > 0 && {
      outcome: 'failed',
      text: t(refused ? 'log.refused' : 'log.failed', { name: nameOf(failed) }),
    },
    tooFew > 0 && { text: t('log.tooFewInSync', { ms: tooFew }) },
    noLeader > 0 && { text: t(embedded ? 'log.embeddedFailover' : 'log.failover', { ms: noLeader }) },
    !embedded && { text: t('log.notRevealed') },
  ];
}

export function LogNotes({ view, unplaced }: { view: RunView; unplaced: number[] }): ReactNode {
  const t = useTranslations();
  const notes: (Note | false)[] = [
    unplaced.length > 0 && { text: t('log.neverSent', { name: nameOf(unplaced.toSorted((a, b) => a - b)) }) },
    ...(view.replicas.troubled ? brokerNotes(t, view) : []),
  ];
  return (
    <ul className="flex shrink-0 flex-wrap items-center gap-x-3 text-fact text-muted empty:hidden">
      {notes.map(
        (note) =>
          note && (
            <li
              key={note.text}
              className={note.outcome && 'flex items-center gap-1.5 font-semibold text-ink'}
            >
              {note.outcome && <OutcomeBadge outcome={note.outcome} />}
              {note.text}
            </li>
          ),
      )}
    </ul>
  );
}
