import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Breakable } from '@/components/ui/breakable';
import { Card } from '@/components/ui/card';
import { Fold } from '@/components/ui/fold';
import { type AnyFinding, findingText, originText, valueText } from '@/lib/config/describe';
import type { ProducerCheck, Setting } from '@/lib/config/types';
import { Conditions } from './answers';

function Settings({ settings }: { settings: Setting[] }): ReactNode {
  const t = useTranslations();
  return (
    <dl className="flex flex-col gap-1">
      {settings.map((setting) => (
        <div
          key={setting.name}
          className={clsx(
            'grid grid-cols-[1fr_auto] gap-x-2 border-l-2 py-px pl-2',
            setting.line && 'border-l-ink',
          )}
        >
          <dt title={setting.key} className="font-mono text-fact leading-4">
            <Breakable>{setting.name}</Breakable>
          </dt>
          <dd className="max-w-36 truncate text-right font-mono font-semibold text-label leading-4">
            {valueText(t, setting)}
          </dd>
          <dd className="col-span-2 truncate text-fact text-muted">
            {originText(t, setting)}
            {setting.variable && `, ${setting.variable}`}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function FindingList({
  findings,
  className,
}: {
  findings: AnyFinding[];
  className?: string;
}): ReactNode {
  const t = useTranslations();
  return (
    <ul className={clsx('flex flex-col gap-1.5 [overflow-wrap:anywhere]', className)}>
      {findings.map((finding) => (
        <li key={`${finding.code} ${finding.key} ${finding.line}`}>
          {finding.line && (
            <b className="mr-1 inline-block font-semibold text-ink first-letter:uppercase">
              {t('check.line', { line: finding.line })}:
            </b>
          )}
          <Breakable>{findingText(t, finding)}</Breakable>
        </li>
      ))}
    </ul>
  );
}

export function Evidence({ producer }: { producer: ProducerCheck }): ReactNode {
  const t = useTranslations();
  const { settings, consumer, ignored, notes, refusals, answers, outage } = producer;
  const isTiming = ({ name }: Setting): boolean =>
    name.endsWith('.ms') && !refusals.some(({ key }) => key === name);
  const isolation = consumer.settings.find(({ name }) => name === 'isolation.level');
  const lists = [
    ['ignored', ignored],
    ['notes', notes],
  ] as const;
  return (
    <Card
      aria-label={t('check.settings')}
      tabIndex={0}
      className="flex min-h-0 flex-col overflow-y-auto px-4 py-3"
    >
      <h2 className="mb-2 font-semibold text-heading">{t('check.settings')}</h2>
      <Settings settings={settings.filter((setting) => !isTiming(setting))} />
      <div className="mt-3">
        <Fold title={t('check.moreSettings')} summary="">
          <Settings settings={settings.filter(isTiming)} />
        </Fold>
        <Fold
          title={t(consumer.inFile ? 'check.consumer' : 'check.consumerAssumed')}
          summary={isolation && consumer.inFile ? valueText(t, isolation) : ''}
        >
          <Settings settings={consumer.settings} />
        </Fold>
      </div>
      {answers && outage && (
        <Conditions answers={answers} outage={outage} className="not-short:hidden border-t py-2.5" />
      )}
      {lists.map(
        ([name, findings]) =>
          findings.length > 0 && (
            <div key={name} className="border-t py-2.5">
              <h3 className="mb-1 font-semibold">{t(`check.${name}`)}</h3>
              <FindingList findings={findings} className="text-label text-muted" />
            </div>
          ),
      )}
      <p className="mt-auto border-t pt-2 text-fact text-muted">{t('check.onlyThisFile')}</p>
    </Card>
  );
}
