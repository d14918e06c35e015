import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/run/connection';
import type { Run } from '@/components/run/run-follower';
import { isUnderWay } from '@/components/run/run-follower';
import { errorText } from '@/components/run/server-notice';
import { OUTCOMES } from '@/components/ui/outcome';
import { Answer, VERDICT_PARTS } from '@/components/verdict/answers';
import { VerdictBadge } from '@/components/verdict/verdict-badge';
import type { Translator } from '@/lib/i18n';
import { type Finding, findingsOf } from '@/lib/verdict/findings';
import { cleanText, findingText, moneyText } from '@/lib/verdict/wording';

function verdictLines(
  t: Translator,
  run: Run | undefined,
  findings: Finding[],
  connected: boolean,
): [title: string, text: string, color?: string] {
  if (!run) return [t('compare.notRun'), '', 'text-muted'];
  if (run.error) return [t('lab.notJudged'), errorText(t, run.error)];
  if (isUnderWay(run) && !connected)
    return [t('common.connection.interrupted'), t('common.connection.awaited')];
  if (run.phase === 'waiting')
    return [t('whatIf.state.waiting'), t('common.place', { place: run.place ?? 1 })];
  if (!run.view || !run.result) return [t('compare.running'), t('verdict.provisional')];
  const [first, ...others] = findings;
  if (!first) return [cleanText(t, run.view), t('compare.intact'), 'text-stored'];
  const counters = run.view.judge.counters();
  const rest = [moneyText(t, first), ...others.map((finding) => findingText(t, finding, counters))];
  return [findingText(t, first, counters), rest.filter(Boolean).join('; '), OUTCOMES[first.list].text];
}

export function ColumnVerdict({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const findings = run?.view ? findingsOf(run.view) : [];
  const [title, text, color] = verdictLines(t, run, findings, useServer().phase !== 'lost');
  const verdict = run?.result?.verdict;
  return (
    <div data-phase={run?.phase ?? 'empty'}>
      <div className="flex min-h-11 items-center gap-3">
        <VerdictBadge run={run} findings={findings} size="medium" />
        <div className="min-w-0">
          <p className={clsx('font-semibold text-[16px]/5 tracking-tight first-letter:uppercase', color)}>
            {title}
          </p>
          <p className="text-label text-muted first-letter:uppercase">{text}</p>
        </div>
      </div>
      {verdict?.ledger && (
        <dl className="mt-2 grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-label">
          {VERDICT_PARTS.map((part) => (
            <div key={part} className="contents">
              <dt className="text-muted">{t(`verdict.part.${part}`)}</dt>
              <dd>
                <Answer verdict={verdict} part={part} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
