import { clsx } from 'clsx';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import { OUTCOMES } from '@/components/ui/outcome';
import { kafkaJsKindOf } from '@/lib/core/judge/warnings';
import type { Scenario } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { usePreview } from './use-preview';

/** The gravest finding, and what limits it. Only a plan whose faults all fired can come out green. */
function Outlook({ view, result }: JudgedRun): ReactNode {
  const t = useTranslations();
  const { clauses, more } = sentenceOf(t, view, 1);
  const [{ tone, text }] = clauses;
  const unfired = result.faults.filter(({ fired }) => fired === 0).length;
  const untested = unfired === result.faults.length;
  const kind = result.warnings.map(({ code }) => kafkaJsKindOf(code)).find(Boolean);
  const notes = [
    untested ? t('lab.preview.untested') : unfired > 0 && t('lab.preview.unfired', { count: unfired }),
    kind && t(`warnings.kind.${kind}`),
  ];
  const plain = tone === 'undecided' || (tone === 'stored' && (untested || unfired > 0));
  return (
    <>
      <p className={clsx('font-semibold first-letter:uppercase', !plain && OUTCOMES[tone].text)}>
        {text}
        {more && <span className="font-normal text-muted"> {more}</span>}
      </p>
      <p className="text-fact text-muted">{notes.filter(Boolean).join(' · ')}</p>
    </>
  );
}

/** The verdict that the plan would get, while its settings are being changed. */
export function Preview({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations('lab.preview');
  const { cluster } = useServer();
  const preview = usePreview(scenario);
  if (!preview) return null;
  const told = typeof preview !== 'string';
  return (
    <section
      aria-label={t('title')}
      title={t('about')}
      data-preview={told ? 'judged' : preview}
      className="mb-1 min-h-[62px] rounded-control border border-strong border-dashed px-2.5 py-1.5 text-label short:py-1"
    >
      <p className="flex items-center gap-1.5 font-medium text-fact text-muted">
        <Eye aria-hidden className="size-3.5 shrink-0" />
        {t(cluster?.kind === 'embedded' ? 'title' : 'embedded')}
      </p>
      <div aria-live="polite" aria-busy={preview === 'pending'}>
        {told ? <Outlook {...preview} /> : <p className="text-muted">{t(preview)}</p>}
      </div>
    </section>
  );
}
