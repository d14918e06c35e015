import type { Control } from '@/components/ui/fields';
import { groupTimesOf } from '@/lib/core/clients/group';
import { CLIENTS } from '@/lib/core/clients/profile';
import type { GroupKey } from '@/lib/core/clients/types';
import { CLASSIC_KEYS, consumerHasSetting, GROUP_KEYS } from '@/lib/core/scenario/consumer-rules';
import type { ConsumerSettings, Scenario } from '@/lib/core/scenario/types';
import type { Translator } from '@/lib/i18n';

type ConsumerOnClient = Pick<Scenario, 'client' | 'consumer'>;

/** One that is written shows even if it cannot be used, since its problem stands beside it. */
export function showsConsumerKey({ client, consumer }: ConsumerOnClient, name: string): boolean {
  const key = name as keyof ConsumerSettings;
  const isBrokers = consumer?.['group.protocol'] === 'consumer' && CLASSIC_KEYS.includes(name as GroupKey);
  return Boolean(consumer?.[key]) || (consumerHasSetting(client, key) && !isBrokers);
}

/** A key under Kafka's name may be left empty, and then shows the value that this client's member would use. */
export function consumerControl(
  t: Translator,
  { client, consumer }: ConsumerOnClient,
  name: string,
  control: Control,
): Control {
  const key = GROUP_KEYS.find((one) => one === name);
  if (!key) return control;
  const { defaults, assignors } = CLIENTS[client].consumer;
  const usual = { ...defaults, ...groupTimesOf(client, { ...consumer, [key]: undefined }) }[key];
  if (control.type === 'number') return { ...control, empty: String(usual ?? t('settings.unset')) };
  if (control.type !== 'choice') return control;
  const offered = key === 'partition.assignment.strategy' ? assignors : control.choices;
  const choices = new Set([
    ...offered.filter((choice) => choice !== usual),
    ...[consumer?.[key] ?? []].flat(),
  ]);
  return { ...control, choices: [...choices], empty: t('settings.usual', { value: String(usual) }) };
}

/** Without empty keys, and without those that the broker decides once the protocol is its own. */
export function tidied(consumer: ConsumerSettings): ConsumerSettings {
  const dropped: string[] = consumer['group.protocol'] === 'consumer' ? CLASSIC_KEYS : [];
  const kept = Object.entries(consumer).filter(
    ([key, value]) => value !== undefined && !dropped.includes(key),
  );
  return Object.fromEntries(kept) as ConsumerSettings;
}
