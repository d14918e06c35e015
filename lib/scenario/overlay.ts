import { differences } from './changes';
import { DEFAULT_CONSUMER } from './defaults';
import type {
  ApplicationSettings,
  ConsumerSettings,
  ProducerSettings,
  Scenario,
  TopicSettings,
} from './types';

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
    const changed = differences(base[section] ?? DEFAULT_CONSUMER, scenario[section] ?? {});
    return Object.entries(changed)
      .filter(([key]) => key !== 'messages')
      .map(([key, value]) => `${key}=${value}`);
  });
}
