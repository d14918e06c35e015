import { afterAll, beforeAll, describe } from 'vitest';
import { describeWith, KAFKA_NEEDS, LIBRDKAFKA_NEEDS } from '../support/needs';
import { testExternalCluster } from './external-cases';
import { testLocalCluster } from './local-cases';
import { testOwnClients } from './own-client-cases';
import { testPages } from './page-cases';
import { securedKafka } from './secured-kafka';
import { testServices } from './service-cases';

// Kafka takes half a minute to start, so every test that leaves it running shares this one.
describeWith([...KAFKA_NEEDS, 'keytool'], 'Apache Kafka', () => {
  const kafka = {};
  beforeAll(async () => {
    Object.assign(kafka, await securedKafka());
  });
  afterAll(() => kafka.close?.());

  describe('as the local cluster', () => testLocalCluster(kafka));
  describe('behind the pages', () => testPages(kafka));
  describe('as an external cluster', () => testExternalCluster(kafka));
  describe('as an external cluster, with a service', () => testServices(kafka));
  describeWith([...LIBRDKAFKA_NEEDS, 'javac', 'mvn', 'kcat'], 'with real clients behind the proxy', () =>
    testOwnClients(kafka),
  );
});
