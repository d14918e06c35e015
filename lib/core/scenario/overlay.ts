import { differences } from './changes';
import { DEFAULT_CONSUMER } from './defaults';
import type { Scenario } from './types';

const SECTIONS = ['producer', 'topic', 'application', 'consumer'] as const;

/** Some settings, to be laid over a scenario. One of the consumer's brings a consumer with it. */
export type Overlay = { [Name in (typeof SECTIONS)[number]]?: Partial<NonNullable<Scenario[Name]>> };

export function overlay(scenario: Scenario, { topic, producer, application, consumer }: Overlay): Scenario {
  return {
    ...scenario,
    topic: { ...scenario.topic, ...topic },
    producer: { ...scenario.producer, ...producer },
    application: { ...scenario.application, ...application },
    ...(consumer && { consumer: { ...DEFAULT_CONSUMER, ...scenario.consumer, ...consumer } }),
  };
}

/** The settings in which `scenario` departs from `base`, such as `acks=1`. The number of messages is none. */
export function changedLines(base: Scenario, scenario: Scenario): string[] {
  return SECTIONS.flatMap((section) => {
    const changed = differences(base[section] ?? DEFAULT_CONSUMER, scenario[section] ?? {});
    return Object.entries(changed)
      .filter(([key]) => key !== 'messages')
      .map(([key, value]) => `${key}=${value}`);
  });
}
