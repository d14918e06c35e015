import { expect, test } from 'vitest';
import { maskHosts } from './mask-hosts';

test.each([
  ['bootstrap-servers: k1.acme.example:9093,k2.acme.example:9093', 'bootstrap-servers: •••:9093,•••:9093'],
  ['bootstrap.servers=acme01\\:9092,\\\n  acme02\nacks=1', 'bootstrap.servers=•••\\:9092,\\\n  •••\nacks=1'],
  ['brokers:\n  - acme1\n  - acme2:9092\nacks: all', 'brokers:\n  - •••\n  - •••:9092\nacks: all'],
  ['- name: KAFKA_BOOTSTRAP_SERVERS\n  value: acme', '- name: KAFKA_BOOTSTRAP_SERVERS\n  value: •••'],
  ['{"BootstrapServers": "acme", "Acks": "All"}', '{"BootstrapServers": "•••", "Acks": "All"}'],
  ['props.put(BOOTSTRAP_SERVERS_CONFIG, "acme");', 'props.put(BOOTSTRAP_SERVERS_CONFIG, "•••");'],
  ['Map.of("bootstrap.servers", "acme", "acks", "0")', 'Map.of("bootstrap.servers", "•••", "acks", "0")'],
  ['- KAFKA_BROKERS=acme\n- KAFKA_ACKS=all', '- KAFKA_BROKERS=•••\n- KAFKA_ACKS=all'],
  ['url: jdbc:postgresql://app@acmedb/payments', 'url: jdbc:postgresql://app@•••/payments'],
  ['acks: 1 # as on pay.acme.de, 10.1.2.3 and [fd00::1]:9092', 'acks: 1 # as on •••, ••• and [•••]:9092'],
  ['principal="kafka/k1.acme.corp@ACME.CORP"', 'principal="kafka/•••@•••"'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a placeholder of Spring's.
  ['servers: ${BROKERS:acme:9092}', 'servers: ${BROKERS:•••:9092}'],
])('hides the hosts in %j', (text, shown) => {
  expect(maskHosts(text)).toBe(shown);
});

test('leaves the settings that decide as they are', () => {
  const text = [
    'spring.cloud:',
    'spring.cloud.stream.kafka.binder.requiredAcks=1',
    'delivery.timeout.ms:30000',
    'key.serializer=org.apache.kafka.common.serialization.StringSerializer',
    'INFO Kafka version: 4.1.0',
  ].join('\n');
  expect(maskHosts(text)).toBe(text);
});

test('a line of a million blanks does not hold the page up', () => {
  const blanks = ' '.repeat(1_000_000);
  expect(maskHosts(`servers:${blanks}acme`).replace(blanks, '')).toBe('servers:•••');
});
