import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { composeRecipe } from '@/server/cluster/local/compose';
import { describeWith } from '../support/needs';

describeWith(['docker-compose'], 'docker-compose.yml, as the compose client reads it,', () => {
  let services = {};
  beforeAll(() => {
    ({ services } = parse(execFileSync('docker-compose', ['config'], { encoding: 'utf8' })));
  });

  test('has a health check for each service', () => {
    const checked = Object.keys(services).filter((name) => services[name].healthcheck?.test);
    expect(checked.sort()).toEqual(['acklab', 'controller', 'kafka-1', 'kafka-2', 'kafka-3']);
  });

  test('publishes ports on 127.0.0.1 only', () => {
    const ports = Object.values(services).flatMap((service) => service.ports ?? []);
    expect(ports.map((port) => port.host_ip ?? port.split(':')[0])).toEqual(Array(4).fill('127.0.0.1'));
  });

  test('holds the very settings that the local cluster starts from', () => {
    for (const [node, name] of ['controller', 'kafka-1', 'kafka-2', 'kafka-3'].entries()) {
      const { settings, clusterId, heapOptions, kafkaVersion } = composeRecipe(node);
      const variables = Object.entries(settings).map(([key, value]) => [
        `KAFKA_${key.toUpperCase().replaceAll('.', '_')}`,
        value,
      ]);
      const environment = Object.entries(services[name].environment).map(([key, value]) => [
        key,
        String(value),
      ]);
      expect(Object.fromEntries(environment)).toEqual({
        ...Object.fromEntries(variables),
        CLUSTER_ID: clusterId,
        KAFKA_HEAP_OPTS: heapOptions.join(' '),
      });
      expect([services[name].image, settings['node.id']]).toEqual([
        `apache/kafka:${kafkaVersion}`,
        String(node),
      ]);
    }
  });

  test('builds an image that does not run as root', () => {
    expect(
      readFileSync('Dockerfile', 'utf8')
        .split(/^FROM /m)
        .at(-1),
    ).toMatch(/^USER node$/m);
  });
});
