import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { RunResult } from '@/lib/core/judge/types';
import { wasDeduplicated } from '@/lib/core/view/outcomes';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { isAboutKafkaJs, warningText, warningTitle } from './warnings';

const NOTED_MESSAGES = 3;

function fateOf(t: Translator, view: RunView, { warnings }: RunResult, message: number): string {
  const sent = view.requests.attemptsOf(message);
  const attempts = sent.length;
  const [list] = view.judge.listsOf(message).log;
  if (list) return t(`compare.note.${list}`, { attempts });
  const unfired = warnings.find(({ fault, messages }) => fault !== undefined && messages.includes(message));
  if (unfired) return t(unfired.code === 'fault-needs-ack' ? 'compare.note.noAck' : 'compare.note.notFired');
  const dropped = sent.some((attempt) => wasDeduplicated(view, attempt));
  return t(dropped ? 'compare.note.deduplicated' : 'compare.note.stored', { attempts });
}

function downstreamOf(t: Translator, view: RunView, message: number): string[] {
  const lists = view.judge.listsOf(message);
  return [
    ...lists.ledger.map((list) => t(`compare.downstream.ledger.${list}`)),
    ...lists.output.map((list) => t(`compare.downstream.output.${list}`)),
  ];
}

interface RunNotesProps {
  view: RunView;
  result: RunResult;
  onlyWarnings?: boolean;
}

/** What became of the first messages that a fault named or the verdict lists, and the run's warnings. */
export function RunNotes({ view, result, onlyWarnings }: RunNotesProps): ReactNode {
  const t = useTranslations();
  const named = result.scenario.faults.flatMap(({ message }) => message ?? []);
  const messages = [...new Set([...named, ...view.affectedMessages()])]
    .slice(0, onlyWarnings ? 0 : NOTED_MESSAGES)
    .sort((a, b) => a - b);
  const warnings = result.warnings.filter(
    ({ fault, messages: about }) => fault === undefined || !messages.includes(about[0] ?? 0),
  );
  return (
    <ul className="flex flex-col gap-1 text-label text-muted">
      {messages.map((message) => (
        <li key={message} className="flex gap-2.5">
          <code className="font-mono font-semibold text-ink">m{message}</code>
          {[fateOf(t, view, result, message), ...downstreamOf(t, view, message)].join(' ')}
        </li>
      ))}
      {warnings.map((warning) => (
        <li
          key={`${warning.code} ${warning.fault}`}
          className={isAboutKafkaJs(warning) ? 'text-ink' : undefined}
        >
          <strong className="font-semibold text-ink">{warningTitle(t, warning, result.scenario)}</strong>{' '}
          {warningText(t, warning)}
        </li>
      ))}
      {result.sessionsEnded && (
        <li data-sessions-ended>{t('warnings.sessionsEnded', { count: result.sessionsEnded })}</li>
      )}
    </ul>
  );
}
