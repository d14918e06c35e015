import { CircleHelp, Eye, FolderTree, LoaderCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { setDiscreet, useCheckedConfig } from '@/components/state/checked-config';
import { closeFolder, useCheckedFolder } from '@/components/state/checked-folder';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { Meter } from '@/components/ui/meter';
import { Badge } from '@/components/ui/outcome';
import { MASK } from '@/lib/features/config/privacy/stencil';
import { riskOfService } from '@/lib/features/config/repository/rows';
import type { Skipped } from '@/lib/features/config/repository/types';
import { skippedText, tallyTexts } from '@/lib/features/config/repository/wording';
import { LIMITS } from '@/lib/limits';
import { ChooseFolder } from './choose-folder';
import { RiskBadge, ServiceTable } from './service-table';

/** A folder can hold thousands of pictures. */
const MOST_SKIPPED = 500;

function SkippedFiles({ skipped, shown }: { skipped: Skipped[]; shown(path: string): string }): ReactNode {
  const t = useTranslations();
  const binaryLast = skipped.toSorted(
    (a, b) => Number(a.reason === 'binary') - Number(b.reason === 'binary'),
  );
  return (
    <details className="shrink-0 rounded-card border bg-card px-4 py-2.5">
      <summary className="cursor-pointer font-semibold">
        {t('repository.skipped', { count: skipped.length })}
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul tabIndex={0} className="mt-2 max-h-40 overflow-y-auto text-label text-muted">
        {binaryLast.slice(0, MOST_SKIPPED).map((each) => (
          <li key={each.path} className="wrap-anywhere py-0.5">
            <span className="font-mono text-ink">{shown(each.path)}</span>: {skippedText(t, each)}
          </li>
        ))}
        {skipped.length > MOST_SKIPPED && (
          <li>{t('repository.more', { count: skipped.length - MOST_SKIPPED })}</li>
        )}
      </ul>
    </details>
  );
}

export function FolderView(): ReactNode {
  const t = useTranslations();
  const { folder, percent, survey, problem } = useCheckedFolder();
  const { discreet } = useCheckedConfig();
  const shown = (path: string): string => (discreet ? MASK : path || (folder?.name ?? ''));
  const services = survey?.services ?? [];
  const [gravest] = services;
  const [title = t('repository.noClient'), ...others] = tallyTexts(t, services);
  const problemText = problem && t(`repository.${problem}`, { files: LIMITS.folderFiles });
  const looked = survey && t('repository.looked', { files: survey.files, services: services.length });
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-3">
        {gravest ? (
          <RiskBadge risk={riskOfService(gravest)} size="large" />
        ) : (
          <Badge icon={survey ? FolderTree : problem ? CircleHelp : LoaderCircle} size="large" />
        )}
        <div aria-live="polite" className="min-w-0 flex-1 basis-60">
          <h1 className="font-semibold text-verdict tracking-tight">
            {survey ? title : (problemText ?? t('repository.reading'))}
          </h1>
          <p className="wrap-anywhere mt-0.5 text-muted">
            <b className="mr-2 font-mono font-semibold text-ink">{shown('')}</b>
            {[looked ?? t('repository.staysHere'), ...others.map((text) => `${text}.`)].join(' ')}
          </p>
        </div>
        {discreet && (
          <Button icon={Eye} onClick={() => setDiscreet(false)}>
            {t('check.edit.presenting.action')}
          </Button>
        )}
        <ChooseFolder />
        <IconButton icon={X} label={t('repository.close')} onClick={closeFolder} />
      </div>
      {!survey && !problem && <Meter share={percent / 100} className="h-1.5 shrink-0 rounded-full" />}
      {survey && problemText && <Problem>{problemText}</Problem>}
      {gravest && (
        <Card className="min-h-0 overflow-auto">
          <ServiceTable services={services} shown={shown} />
        </Card>
      )}
      {survey && survey.skipped.length > 0 && <SkippedFiles skipped={survey.skipped} shown={shown} />}
      {gravest && <p className="shrink-0 text-label text-muted">{t('repository.hint')}</p>}
    </>
  );
}
