import { type Client, type Finding, PRODUCER_SETTINGS, type RefusalCode, type Setting } from '../types';
import { type ClientRules, type Outcome, type Settings, Values } from './client';
import { java } from './java';
import { kafkajs } from './kafkajs';
import { librdkafka } from './librdkafka';

export const CLIENT_RULES: Record<Client, ClientRules> = { java, librdkafka, kafkajs };

function isAccepted(client: Client, { name, value }: Setting): boolean {
  const rules = CLIENT_RULES[client];
  if (value === null || (!name.startsWith('connect.') && !PRODUCER_SETTINGS.some((known) => known === name)))
    return true;
  if (name === 'acks') return rules.acks(value) !== null;
  if (name === 'enable.idempotence') return rules.flag(value) !== null;
  if (name === 'transactional.id') return value !== '';
  const [min, max] = rules.range(name);
  const form = client === 'librdkafka' && name === 'linger.ms' ? /^\d+(\.\d+)?$/ : /^\+?\d+$/;
  return form.test(value) && Number(value) >= min && Number(value) <= max;
}

export function badValue({ name, value, line }: Setting): Finding<RefusalCode> {
  const code = /\s(#|\/\/|!)/.test(value ?? '') ? 'trailingComment' : 'badValue';
  return { code, key: name, line, detail: value ?? '' };
}

/** What the client makes of its settings. One that it cannot read is refused, and left out of the other rules. */
export function startClient(client: Client, version: string, settings: Settings): Outcome {
  const rules = CLIENT_RULES[client];
  const bad = [...settings.values()].filter((setting) => !isAccepted(client, setting));
  const good = new Map([...settings].filter(([, setting]) => !bad.includes(setting)));
  const outcome = rules.resolve(new Values(good, rules.defaults(version)), version);
  return { ...outcome, refusals: [...bad.map(badValue), ...outcome.refusals] };
}
