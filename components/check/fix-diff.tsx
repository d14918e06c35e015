import { clsx } from 'clsx';
import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useShown } from '@/components/present/presentation';
import { Button } from '@/components/ui/button';
import { diffLines } from '@/lib/config/diff';
import type { Fix } from '@/lib/config/fix';
import type { Guarantee } from '@/lib/config/types';
import { editText } from './session';

/** `fix` is null where the cure is not a change to this file. */
export function FixDiff({
  fix,
  before,
  children,
}: {
  fix: Fix | null;
  before: Guarantee;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations('check');
  const shown = useShown();
  const lines = fix ? diffLines(fix) : [];
  const fitsBeside = fix !== null && lines.every(({ text }) => text.length <= 44);
  // The button goes on the side that has room.
  const isTall = fitsBeside && lines.length > 2;
  const apply = fix && (
    <Button
      size="small"
      icon={Wrench}
      onClick={() => editText(fix.text)}
      className={isTall ? undefined : 'self-end'}
    >
      {t('fix.apply')}
    </Button>
  );
  return (
    <section
      aria-label={t('fix.title')}
      className={clsx(
        'grid shrink-0 gap-x-4 gap-y-2 border-t px-4 py-3 short:py-2',
        fitsBeside && 'sm:grid-cols-[5fr_6fr]',
      )}
    >
      <div className="flex min-w-0 flex-col items-start gap-1.5">
        <h3 className="font-semibold text-heading">
          {t('fix.title')}
          {fix && fix.producer.guarantee !== before && (
            <span className="ml-2 font-normal text-label text-muted">
              {t('fix.gives', { guarantee: t(`guarantee.${fix.producer.guarantee}`) })}
            </span>
          )}
        </h3>
        <p className="text-label text-muted">{children}</p>
        {isTall && apply}
      </div>
      {fix && (
        <div className="flex min-w-0 flex-col gap-1.5">
          <div className="rounded-control bg-page p-1 font-mono text-fact [font-variant-ligatures:none]">
            {lines.map(({ sign, line, text }) => (
              <div
                key={sign + line}
                className={clsx(
                  'flex gap-1.5 px-1.5 py-px',
                  sign === '+' ? 'bg-marker-fill font-semibold' : 'text-muted',
                )}
              >
                <span className="w-5 shrink-0 select-none text-right font-normal text-muted">{line}</span>
                <span>{sign}</span>
                <span className="min-w-0 whitespace-pre-wrap [overflow-wrap:anywhere]">{shown(text)}</span>
              </div>
            ))}
          </div>
          {!isTall && apply}
        </div>
      )}
    </section>
  );
}
