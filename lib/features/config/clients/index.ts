import { type Client, PRODUCER_SETTINGS, type RefusalCode, type Remark, type Setting } from '../types';
import { type ClientRules, type Outcome, type Settings, Values } from './client';
import { java } from './java';
import { kafkajs } from './kafkajs';
import { librdkafka } from './librdkafka';

export const CLIENT_RULES: Record<Client, ClientRules> = { java, librdkafka, kafkajs };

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
    if (!setting || setting.value === null) continue;
    const value = setting.value === '' ? null : rules.read(name, setting.value);
    if (value === null) bad.push(setting);
    else good.set(name, { ...setting, value });
  }
  const outcome = rules.resolve(new Values(good, rules.defaults(version)), version);
  return { ...outcome, refusals: [...bad.map(badValue), ...outcome.refusals] };
}
