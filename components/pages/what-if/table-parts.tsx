import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Segmented } from '@/components/ui/segmented';
import { SIDES, type Side } from '@/lib/features/matrix/rows';

/** What a table comes to, and beneath it how it was made. */
export function Headline({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 flex-1 basis-[560px]">
      <h1 className="font-semibold text-verdict tracking-tight max-[1400px]:text-[20px]/6">{title}</h1>
      <p className="text-muted">{children}</p>
    </div>
  );
}

export function SideSwitch({ side, onChange }: { side: Side; onChange(side: Side): void }): ReactNode {
  const t = useTranslations('whatIf.side');
  return (
    <Segmented
      label={t('label')}
      value={side}
      options={SIDES}
      labelOf={(value) => t(value)}
      onChange={onChange}
      className="*:px-1.5!"
    />
  );
}
