import {
  type Client,
  isModelled,
  PRODUCER_SETTINGS,
  type ProducerCheck,
  type RefusalCode,
  type Remark,
  type Setting,
} from '../types';
import { aiokafka } from './aiokafka';
import { type ClientRules, type Outcome, type Settings, Values } from './client';
import { franzGo } from './franz-go';
import { java } from './java';
import { kafkaGo } from './kafka-go';
import { kafkaPython } from './kafka-python';
import { kafkajs } from './kafkajs';
import { librdkafka } from './librdkafka';
import { sarama } from './sarama';

export const CLIENT_RULES: Record<Client, ClientRules> = {
  java,
  librdkafka,
  kafkajs,
  sarama,
  'kafka-go': kafkaGo,
  'franz-go': franzGo,
  'kafka-python': kafkaPython,
  aiokafka,
};

/** Its best is then at least once. */
export function lacksIdempotence({ client, clientVersion }: ProducerCheck): boolean {
  return isModelled(client) && (CLIENT_RULES[client].lacksIdempotence?.(clientVersion) ?? false);
}

export function badValue({ name, value, line }: Setting): Remark<RefusalCode> {
  const code = /\s(#|\/\/|!)/.test(value ?? '') ? 'trailingComment' : 'badValue';
  return { code, key: name, line, detail: value ?? '' };
}

/** What the client makes of its settings. One that it cannot read is refused, and left out of the other rules. */
export function startClient(client: Client, version: string, settings: Settings): Outcome {
  const rules = CLIENT_RULES[client];
  const good: Settings = new Map();
  const bad: Setting[] = [];
  for (const name of [...PRODUCER_SETTINGS, ...rules.ownSettings]) {
    const setting = settings.get(name);
    if (setting?.value === null) good.set(name, setting);
    if (!setting || setting.value === null) continue;
    const value = setting.value === '' ? null : rules.read(name, setting.value);
    if (value === null) bad.push(setting);
    else good.set(name, { ...setting, value });
  }
  const outcome = rules.resolve(new Values(good, rules.defaults(version)), version);
  return { ...outcome, refusals: [...bad.map(badValue), ...outcome.refusals] };
}
