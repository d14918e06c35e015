import { expect, test } from 'vitest';
import { CLIENT_IDS } from '@/lib/core/clients/types';
import { consumerProblems } from '@/lib/core/scenario/consumer-rules';
import { parseScenario } from '@/lib/core/scenario/parse';
import { translatorFor } from '@/lib/i18n';
import { consumerControl, showsConsumerKey } from './consumer-fields';
import { SETTING_FIELDS, withSetting } from './setting-fields';

const on = (client, consumer = {}) => parseScenario({ client, consumer });
const shown = (scenario) =>
  Object.keys(SETTING_FIELDS.consumer).filter((key) => showsConsumerKey(scenario, key));
const control = (scenario, key) =>
  consumerControl(translatorFor('en'), scenario, key, SETTING_FIELDS.consumer[key][1]);

test('a client is offered its own keys and choices, and takes each of them', () => {
  const lacked = (client) => shown(on('java')).filter((key) => !shown(on(client)).includes(key));
  expect(lacked('librdkafka')).toEqual(['max.poll.records']);
  expect(lacked('kafkajs')).toEqual(['static', 'max.poll.interval.ms', 'max.poll.records', 'group.protocol']);
  for (const scenario of CLIENT_IDS.map((client) => on(client)))
    for (const key of shown(scenario))
      for (const choice of control(scenario, key).choices ?? [])
        expect(consumerProblems(withSetting(scenario, 'consumer', key, choice))).toEqual([]);
});

test('an empty field shows the value that the member would use', () => {
  expect(control(on('kafkajs'), 'session.timeout.ms').empty).toBe('30000');
  expect(control(on('java', { 'session.timeout.ms': 3000 }), 'session.timeout.ms').empty).toBe('45000');
  expect(control(on('java', { 'session.timeout.ms': 3000 }), 'heartbeat.interval.ms').empty).toBe('1000');
  expect(control(on('kafkajs'), 'auto.commit.interval.ms').empty).toBe('none');
  expect(control(on('java'), 'group.protocol')).toMatchObject({
    empty: 'classic (default)',
    choices: ['consumer'],
  });
});

test('the consumer protocol takes away what the broker then decides', () => {
  const scenario = withSetting(
    on('java', { 'session.timeout.ms': 6000 }),
    'consumer',
    'group.protocol',
    'consumer',
  );
  expect(consumerProblems(scenario)).toEqual([]);
  expect(shown(scenario)).not.toContain('session.timeout.ms');
  expect(withSetting(scenario, 'consumer', 'group.protocol', undefined)).toStrictEqual(on('java'));
});
