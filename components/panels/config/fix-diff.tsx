import { clsx } from 'clsx';
import { Wrench } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { applyFix, useCheckedConfig } from '@/components/state/checked-config';
import { Button } from '@/components/ui/button';
import type { ConsumerFix } from '@/lib/features/config/consumer-fix';
import { diffLines } from '@/lib/features/config/diff';
import type { Fix } from '@/lib/features/config/fix';
import { withFix } from '@/lib/features/config/open-files';
import type { ConsumerGuarantee, Guarantee } from '@/lib/features/config/types';
import { WithMasks } from './hidden-file';
import { RemarkList } from './remarks';
import { TakeFile } from './take-file';

/** `fix` is null where the cure is not a change to this file. */
export function FixDiff({
  fix,
  before,
  children,
}: {
  fix: Fix | ConsumerFix | null;
  before?: Guarantee | ConsumerGuarantee;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations('check');
  const { files, discreet } = useCheckedConfig();
  const lines = fix ? diffLines(fix, discreet) : [];
  const fitsBeside = fix !== null && lines.every(({ text }) => text.length <= 44);
  const after = fix && ('producer' in fix ? fix.producer : fix.consumer).guarantee;

  const apply = fix && (
    <div className="flex flex-wrap items-center self-end">
      <Button size="small" icon={Wrench} onClick={() => applyFix(fix)} className="mr-1">
        {t('fix.apply')}
      </Button>
      {withFix(files, fix)
        .filter(({ text }, index) => text !== files[index]?.text)
        .map((file) => (
          <TakeFile key={file.name} file={file} isFixed />
        ))}
    </div>
  );
  return (
    <section
      aria-label={t('fix.title')}
      className={clsx(
        'grid shrink-0 gap-x-4 gap-y-2 border-t px-4 py-3 short:py-2',
        fitsBeside && '@[608px]:grid-cols-[5fr_6fr]',
      )}
    >
      <div className="flex min-w-0 flex-col items-start gap-1.5">
        <h3 className="font-semibold text-heading">
          {t('fix.title')}
          {after && after !== before && (
            <span className="ml-2 font-normal text-label text-muted">
              {t('fix.gives', { guarantee: t(`guarantee.${after}`) })}
            </span>
          )}
        </h3>
        <p className="text-label text-muted">{children}</p>
        {fix && fix.sideEffects.length > 0 && (
          <div className="text-label">
            <h4 className="font-semibold">{t('fix.sideEffects')}</h4>
            <RemarkList remarks={fix.sideEffects} className="text-muted" />
          </div>
        )}
      </div>
      {fix && (
        <div className="flex min-w-0 flex-col gap-1.5">
          <div className="rounded-control bg-page p-1 font-mono text-fact [font-variant-ligatures:none]">
            {lines.map(({ file, sign, line, text }, index) => (
              <Fragment key={file + sign + line}>
                {files.length > 1 && file !== lines[index - 1]?.file && (
                  <div className="truncate px-1.5 py-px font-medium font-sans">{file}</div>
                )}
                <div
                  className={clsx(
                    'flex gap-1.5 px-1.5 py-px',
                    sign === '+' ? 'bg-marker-fill font-semibold' : 'text-muted',
                  )}
                >
                  <span className="w-5 shrink-0 select-none text-right font-normal text-muted">{line}</span>
                  <span>{sign}</span>
                  <span className="min-w-0 whitespace-pre-wrap [overflow-wrap:anywhere]">
                    <WithMasks>{text}</WithMasks>
                  </span>
                </div>
              </Fragment>
            ))}
          </div>
          {apply}
        </div>
      )}
    </section>
  );
}
