import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Field } from '@/components/ui/fields';
import { Fold } from '@/components/ui/fold';
import { Switch } from '@/components/ui/switch';
import { moneyOf, type Translator } from '@/lib/i18n';
import { DEFAULT_CONSUMER } from '@/lib/scenario/defaults';
import { producerProblems } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import { problemAt } from './problem-text';
import { SECTIONS, SETTING_FIELDS, type Section, settingOf, withSetting } from './setting-fields';

interface SettingsProps {
  scenario: Scenario;
  onChange(scenario: Scenario): void;
  /** Locks what a run cannot change once it has begun. */
  running?: boolean;
}

function summaryOf(
  t: Translator,
  { producer, topic, application, consumer, network }: Scenario,
  section: Section,
): string {
  switch (section) {
    case 'producer':
      return `acks=${producer.acks}, retries=${producer.retries}`;
    case 'topic':
      return t('settings.summary.topic', {
        replicas: topic['replication.factor'],
        isr: String(topic['min.insync.replicas']),
      });
    case 'application':
      return t('settings.summary.application', { messages: application.messages, money: moneyOf(t, 1) });
    case 'consumer':
      return consumer ? t(`settings.summary.commit.${consumer.commit}`) : t('settings.summary.noConsumer');
    case 'network':
      return t('settings.summary.network', { ms: network.latencyMs });
  }
}

function ConsumerSwitch({ scenario, onChange, running }: SettingsProps): ReactNode {
  const t = useTranslations('settings');
  return (
    <div>
      <div className="flex items-center justify-between font-medium">
        {t('withConsumer')}
        <Switch
          label={t('withConsumer')}
          value={Boolean(scenario.consumer)}
          disabled={running}
          onChange={(on) => onChange({ ...scenario, consumer: on ? DEFAULT_CONSUMER : undefined })}
        />
      </div>
      <p className="mt-1 text-fact text-muted">{t('withConsumerHint')}</p>
    </div>
  );
}

export function SettingSections(props: SettingsProps): ReactNode {
  const { scenario, onChange, running = false } = props;
  const t = useTranslations();
  const problems = producerProblems(scenario.producer);
  return SECTIONS.map((section) => {
    const fixed = running && (section === 'topic' || section === 'consumer');
    const isLocked = (key: string): boolean =>
      fixed ||
      (running && key === 'messages') ||
      (key === 'output' && scenario.consumer?.commit === 'transaction');
    return (
      <Fold
        key={section}
        title={t(`settings.section.${section}`)}
        summary={summaryOf(t, scenario, section)}
        needsAttention={problems.some(({ path }) => path[0] === section)}
      >
        {fixed && <p className="font-medium text-label">{t('settings.fixed')}</p>}
        {section === 'consumer' && <ConsumerSwitch {...props} />}
        {scenario[section] &&
          Object.entries(SETTING_FIELDS[section]).map(([key, [hint, control]]) => (
            <Field
              key={key}
              name={key}
              hint={t(`settings.hint.${hint}`)}
              control={control}
              value={settingOf(scenario, section, key)}
              onChange={(value) => onChange(withSetting(scenario, section, key, value))}
              problem={problemAt(t, problems, [section, key])}
              disabled={isLocked(key)}
            />
          ))}
      </Fold>
    );
  });
}
