import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Conditions } from '@/components/panels/config/answers';
import { RemarkList, Settings } from '@/components/panels/config/remarks';
import { Card } from '@/components/ui/card';
import { Fold } from '@/components/ui/fold';
import { consumerText, remarksOfConsumer, valueText } from '@/lib/features/config/describe';
import type { ConsumerCheck, ProducerCheck, Setting } from '@/lib/features/config/types';

function ConsumerFolds({ producer: { consumer }, consumers }: EvidenceProps): ReactNode {
  const t = useTranslations();
  if (consumers.length > 0) {
    return consumers.map((listed, index) => (
      <Fold
        key={index}
        title={t('check.consumer')}
        summary={[listed.name, t(`check.guarantee.${listed.guarantee}`)].filter(Boolean).join(': ')}
        needsAttention={listed.guarantee === 'refused'}
      >
        <p className="text-label">{consumerText(t, listed)}</p>
        <RemarkList remarks={remarksOfConsumer(listed)} className="text-label text-muted" />
        <Settings settings={listed.settings} />
      </Fold>
    ));
  }
  const isolation = consumer.settings.find(({ name }) => name === 'isolation.level');
  return (
    consumer.settings.length > 0 && (
      <Fold
        title={t(consumer.inFile ? 'check.consumer' : 'check.consumerAssumed')}
        summary={isolation && consumer.inFile ? valueText(t, isolation) : ''}
      >
        <Settings settings={consumer.settings} />
      </Fold>
    )
  );
}

interface EvidenceProps {
  producer: ProducerCheck;
  consumers: ConsumerCheck[];
}

export function Evidence({ producer, consumers }: EvidenceProps): ReactNode {
  const t = useTranslations();
  const { settings, ignored, notes, refusals, answers, outage } = producer;
  const isTiming = ({ name }: Setting): boolean =>
    name.endsWith('.ms') && !refusals.some(({ key }) => key === name);
  const lists = [
    ['ignored', ignored],
    ['notes', notes],
  ] as const;
  return (
    <Card
      aria-label={t('check.settings')}
      tabIndex={0}
      className="flex min-h-0 flex-col overflow-y-auto px-4 py-3 short:px-3.5 short:py-2.5"
    >
      <h2 className="mb-2 font-semibold text-heading short:mb-1.5">{t('check.settings')}</h2>
      <div className="mb-3 short:mb-2">
        {settings.length > 0 ? (
          <Settings settings={settings.filter((setting) => !isTiming(setting))} />
        ) : (
          <p className="text-label text-muted">{t('check.noSettings')}</p>
        )}
      </div>
      {lists.map(
        ([name, remarks]) =>
          remarks.length > 0 && (
            <div key={name} className="border-t py-2.5 short:py-2">
              <h3 className="mb-1 font-semibold short:mb-0.5">{t(`check.${name}`)}</h3>
              <RemarkList remarks={remarks} className="text-label text-muted" />
            </div>
          ),
      )}
      <div>
        {answers && outage && (
          <div className="not-short:hidden">
            <Fold title={t('check.conditions')} summary="">
              <Conditions answers={answers} outage={outage} />
            </Fold>
          </div>
        )}
        {settings.some(isTiming) && (
          <Fold title={t('check.moreSettings')} summary="">
            <Settings settings={settings.filter(isTiming)} />
          </Fold>
        )}
        <ConsumerFolds producer={producer} consumers={consumers} />
      </div>
      <p className="mt-auto border-t pt-2 text-fact text-muted">{t('check.onlyThisFile')}</p>
    </Card>
  );
}
