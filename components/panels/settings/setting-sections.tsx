import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import { Field } from '@/components/ui/fields';
import { Fold } from '@/components/ui/fold';
import { Switch } from '@/components/ui/switch';
import { hasSetting } from '@/lib/core/scenario/client-rules';
import { DEFAULT_CONSUMER } from '@/lib/core/scenario/defaults';
import type { ScenarioProblem } from '@/lib/core/scenario/problem';
import { problemsOn } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import {
  SECTIONS,
  type Section,
  type SettingPath,
  splitPath,
  valueAt,
} from '@/lib/features/lessons/differences';
import { moneyOf, type Translator } from '@/lib/i18n';
import { consumerControl, showsConsumerKey } from './consumer-fields';
import { problemAt } from './problem-text';
import { fieldOf, pathsOf, withSetting } from './setting-fields';

interface SettingsProps {
  scenario: Scenario;
  onChange(scenario: Scenario): void;
  /** Locks what a run cannot change once it has begun. */
  running?: boolean;
  /** Why the last change was not taken. */
  refusals?: ScenarioProblem[];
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

interface SettingProps extends SettingsProps {
  path: SettingPath;
  problems: ScenarioProblem[];
  disabled?: boolean;
}

export function SettingField({
  scenario,
  onChange,
  path,
  problems,
  disabled,
  refusals = [],
}: SettingProps): ReactNode {
  const t = useTranslations();
  const [section, name] = splitPath(path);
  const [hint, control] = fieldOf(path);
  const refusal = problemAt(t, refusals, [section, name]);
  return (
    <Field
      name={name}
      hint={t(`settings.hint.${hint}`)}
      control={section === 'consumer' ? consumerControl(t, scenario, name, control) : control}
      value={valueAt(scenario, path)}
      onChange={(value) => onChange(withSetting(scenario, section, name, value))}
      problem={refusal ? `${t('lab.notTaken')} ${refusal}` : problemAt(t, problems, [section, name])}
      disabled={disabled}
    />
  );
}

export function SettingSections(props: SettingsProps): ReactNode {
  const { scenario, running = false } = props;
  const t = useTranslations();
  const problems = problemsOn(useServer().cluster, scenario);
  return SECTIONS.map((section) => {
    const fixed = running && (section === 'topic' || section === 'consumer');
    const isShown = (key: string): boolean =>
      section === 'consumer' ? showsConsumerKey(scenario, key) : hasSetting(scenario.client, key);
    const isLocked = (path: SettingPath): boolean =>
      (running && path === 'network/transactionProtocol') ||
      fixed ||
      (running && path === 'application/messages') ||
      (path === 'consumer/output' && scenario.consumer?.commit === 'transaction');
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
          pathsOf(section)
            .filter((path) => isShown(splitPath(path)[1]))
            .map((path) => (
              <SettingField key={path} {...props} path={path} problems={problems} disabled={isLocked(path)} />
            ))}
      </Fold>
    );
  });
}
