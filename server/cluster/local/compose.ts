import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { PACKAGE_ROOT } from '@/server/package-root';

export const CONTROLLER = 0;
export const BROKERS = [1, 2, 3];

export type NodeSettings = Record<string, string>;

export interface NodeRecipe {
  kafkaVersion: string;
  clusterId: string;
  heapOptions: string[];
  settings: NodeSettings;
}

interface Service {
  image: string;
  environment: { CLUSTER_ID: string; KAFKA_HEAP_OPTS: string } & Record<string, string | number>;
}

/** A node as docker-compose.yml describes it, its variables named as the apache/kafka image would name them. */
export function composeRecipe(node: number): NodeRecipe {
  const { services } = parse(readFileSync(join(PACKAGE_ROOT, 'docker-compose.yml'), 'utf8'), { merge: true });
  const service: Service = services[node === CONTROLLER ? 'controller' : `kafka-${node}`];
  const { CLUSTER_ID, KAFKA_HEAP_OPTS, ...variables } = service.environment;
  const settings = Object.entries(variables).map(([name, value]) => [
    name.slice('KAFKA_'.length).toLowerCase().replaceAll('_', '.'),
    String(value),
  ]);
  return {
    kafkaVersion: service.image.slice(service.image.lastIndexOf(':') + 1),
    clusterId: CLUSTER_ID,
    heapOptions: KAFKA_HEAP_OPTS.split(' '),
    settings: Object.fromEntries(settings),
  };
}
