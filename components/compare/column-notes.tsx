import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isAboutKafkaJs, warningTitle } from '@/components/verdict/warnings';
import type { Translator } from '@/lib/i18n';
import type { RunResult } from '@/lib/judge/types';
import type { RunView } from '@/lib/view/run-view';

const NOTED_MESSAGES = 3;

function fateOf(t: Translator, view: RunView, { warnings }: RunResult, message: number): string {
  const requests = view.timeline
    .of(message)
    .flatMap((event) => (event.type === 'request' && event.api === 'produce' ? [event] : []));
  const attempts = requests.length;
  const [list] = view.judge.listsOf(message).log;
  if (list) return t(`compare.note.${list}`, { attempts });
  const unfired = warnings.find(({ fault, messages }) => fault !== undefined && messages.includes(message));
  if (unfired) return t(unfired.code === 'fault-needs-ack' ? 'compare.note.noAck' : 'compare.note.notFired');
  const dropped = requests.some(({ request, batches }) =>
    batches.some(
      ({ partition, messages }) =>
        messages.includes(message) && view.judge.wasDeduplicated(request, partition),
    ),
  );
  return t(dropped ? 'compare.note.deduplicated' : 'compare.note.stored', { attempts });
}

/** What became of the first messages that a fault named or the verdict lists, and the run's warnings. */
export function ColumnNotes({ view, result }: { view: RunView; result: RunResult }): ReactNode {
  const t = useTranslations();
  const named = result.scenario.faults.flatMap(({ message }) => message ?? []);
  const messages = [...new Set([...named, ...view.anomalies()])]
    .slice(0, NOTED_MESSAGES)
    .sort((a, b) => a - b);
  const warnings = result.warnings.filter(
    ({ fault, messages: about }) => fault === undefined || !messages.includes(about[0] ?? 0),
  );
  return (
    <ul className="flex flex-col gap-1 text-label text-muted">
      {messages.map((message) => (
        <li key={message} className="flex gap-2.5">
          <code className="font-mono font-semibold text-ink">m{message}</code>
          {fateOf(t, view, result, message)}
        </li>
      ))}
      {warnings.map((warning) => (
        <li
          key={`${warning.code} ${warning.fault}`}
          className={isAboutKafkaJs(warning) ? 'text-ink' : undefined}
        >
          <strong className="font-semibold text-ink">{warningTitle(t, warning, result.scenario)}</strong>{' '}
          {t(`warnings.code.${warning.code}`)}
        </li>
      ))}
    </ul>
  );
}
