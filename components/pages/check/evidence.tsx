import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Conditions } from '@/components/panels/config/answers';
import { RemarkList, Settings } from '@/components/panels/config/remarks';
import { Card } from '@/components/ui/card';
import { Fold } from '@/components/ui/fold';
import type { CheckedClient } from '@/lib/features/config/behaviour';
import { notesOf } from '@/lib/features/config/describe-consumer';
import type { ProducerCheck, Setting } from '@/lib/features/config/types';

/** What a producer's later answers assume, where the file has no consumer. */
function AssumedConsumer({ consumer }: ProducerCheck): ReactNode {
  const t = useTranslations();
  return (
    !consumer.inFile &&
    consumer.settings.length > 0 && (
      <Fold title={t('check.consumerAssumed')} summary="">
        <Settings settings={consumer.settings} />
      </Fold>
    )
  );
}

export function Evidence({ client }: { client: CheckedClient }): ReactNode {
  const t = useTranslations();
  const { settings, ignored, refusals } = client;
  const producer = 'answers' in client ? client : undefined;
  const { answers, outage } = producer ?? {};
  const notes = 'answers' in client ? client.notes : notesOf(client).others;
  const isTiming = ({ name }: Setting): boolean =>
    name.endsWith('.ms') && name !== 'max.poll.interval.ms' && !refusals.some(({ key }) => key === name);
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
        {answers && (
          <div className="not-short:hidden">
            <Fold title={t('check.conditions')} summary="">
              <Conditions answers={answers} outage={outage ?? null} />
            </Fold>
          </div>
        )}
        {settings.some(isTiming) && (
          <Fold title={t(producer ? 'check.moreSettings' : 'check.reading.timers')} summary="">
            <Settings settings={settings.filter(isTiming)} />
          </Fold>
        )}
        {producer && <AssumedConsumer {...producer} />}
      </div>
      <p className="mt-auto border-t pt-2 text-fact text-muted">{t('check.onlyThisFile')}</p>
    </Card>
  );
}
