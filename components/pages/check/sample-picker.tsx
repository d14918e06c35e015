import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SAMPLES } from '@/components/panels/config/samples';
import { openText } from '@/components/state/checked-config';
import { Card } from '@/components/ui/card';

export function SamplePicker(): ReactNode {
  const t = useTranslations('check');
  return (
    <Card className="flex min-h-0 flex-col gap-2.5 overflow-y-auto p-4 lg:col-span-2">
      <h2 className="font-semibold text-heading">{t('samples')}</h2>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(215px,1fr))] gap-3">
        {(Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]).map((name) => (
          <button
            key={name}
            type="button"
            onClick={() => openText(SAMPLES[name])}
            className="min-w-0 rounded-control border p-2.5 text-left font-semibold hover:border-strong"
          >
            {name === 'consumer'
              ? t('reading.sample')
              : name === 'kafkajs'
                ? t('client.kafkajs')
                : t(`dialect.${name}`)}
            <span
              aria-hidden
              className="mt-1.5 block h-[136px] overflow-hidden whitespace-pre rounded-cell bg-page p-2 font-mono font-normal text-fact text-muted [font-variant-ligatures:none] [mask-image:linear-gradient(black_75%,transparent)] short:h-24"
            >
              {SAMPLES[name].split('\n').slice(0, 9).join('\n')}
            </span>
          </button>
        ))}
      </div>
      <p className="mt-auto text-label text-muted">{t('reads')}</p>
    </Card>
  );
}
