import { DEFAULT_CONSUMER } from '@/lib/scenario/defaults';
import type {
  ApplicationSettings,
  ConsumerSettings,
  ProducerSettings,
  Scenario,
  TopicSettings,
} from '@/lib/scenario/types';

/** Some settings, to be laid over a scenario. One of the consumer's brings a consumer with it. */
export interface Overlay {
  topic?: Partial<TopicSettings>;
  producer?: Partial<ProducerSettings>;
  application?: Partial<ApplicationSettings>;
  consumer?: Partial<ConsumerSettings>;
}

const SECTIONS = ['producer', 'topic', 'application', 'consumer'] as const;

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
    const before = new Map(Object.entries(base[section] ?? DEFAULT_CONSUMER));
    return Object.entries(scenario[section] ?? {})
      .filter(([key, value]) => key !== 'messages' && before.get(key) !== value)
      .map(([key, value]) => `${key}=${value}`);
  });
}
