import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { GuaranteeBadge } from '@/components/panels/config/answers';
import { RemarkList, Settings, WireAdvice } from '@/components/panels/config/remarks';
import { Card } from '@/components/ui/card';
import { consumerText, remarksOfConsumer } from '@/lib/features/config/describe';
import type { ConsumerCheck } from '@/lib/features/config/types';

/** For a file without a producer. */
export function Consumers({ consumers }: { consumers: ConsumerCheck[] }): ReactNode {
  const t = useTranslations();
  return (
    <Card tabIndex={0} aria-label={t('check.consumer')} className="min-h-0 overflow-y-auto lg:col-span-2">
      {consumers.map((consumer, index) => (
        <div key={index} className="grid gap-x-8 gap-y-2.5 border-b p-4 sm:grid-cols-2">
          <div className="flex flex-col gap-2.5">
            <div className="flex items-center gap-2.5">
              <GuaranteeBadge guarantee={consumer.guarantee} />
              <div className="wrap-anywhere min-w-0">
                <h2 className="font-semibold text-heading">{consumerText(t, consumer)}</h2>
                <p className="font-mono text-label text-muted">{consumer.name}</p>
              </div>
            </div>
            <RemarkList remarks={remarksOfConsumer(consumer)} className="text-muted" />
          </div>
          <Settings settings={consumer.settings} />
        </div>
      ))}
      <div className="p-4">
        <WireAdvice />
      </div>
    </Card>
  );
}
