import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { buildService, judgeService, SERVICES, TRIALS } from '@/scripts/example-services';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { producerOnTheWire, producerPromised } from '../support/called-programs';
import { describeWith } from '../support/needs';
import { CLEAN_LOG } from '../support/run';

/** As `npm run compare-services` finds on Apache Kafka. The others send the second transfer twice. */
const IDEMPOTENT = ['Spring Boot', 'Kafka Streams', 'kafka-python', 'franz-go'];

/** Check reads these from their source. */
const SOURCES = {
  'kafka-python': 'transfers.py',
  aiokafka: 'transfers.py',
  'franz-go': 'main.go',
  Sarama: 'main.go',
  'kafka-go': 'main.go',
};

async function judged(name, faults, words) {
  const run = await judgeService(embeddedCluster(), name, faults, words);
  expect(run.faults.map(({ fired }) => fired)).toEqual(faults.map(() => 1));
  expect(run.warnings, run.output).toEqual([]);
  return run;
}

for (const [name, { needs, folder }] of Object.entries(SERVICES)) {
  describeWith(needs, `${name} on the embedded cluster`, () => {
    beforeAll(() => void buildService(name));

    test.each(Object.entries(TRIALS))('%s: it reads what the verdict says', async (_, faults) => {
      const run = await judged(name, faults);
      const { verdict, received, sent } = run;
      const duplicates = faults.length > 0 && !IDEMPOTENT.includes(name);
      expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: duplicates ? [2] : [] });
      expect(received).toEqual(duplicates ? [1, 2, 2, 3, 4, 5] : [1, 2, 3, 4, 5]);
      // Streams writes each count to its store's changelog and to the output.
      expect(sent).toBe(name === 'Kafka Streams' ? 15 : 5);
      if (!SOURCES[name] || faults !== TRIALS['Ack lost']) return;
      const [producer] = checkConfig(readFileSync(`examples/${folder}/${SOURCES[name]}`, 'utf8')).producers;
      expect(producerOnTheWire(run)).toEqual(producerPromised(producer));
    });

    if (name !== 'Spring Boot') return;

    test.each([
      'group.instance.id=ledger-1',
      'group.protocol=consumer',
      'group.protocol=consumer and group.instance.id=ledger-1',
    ])('its topic is as declared, and its listener works with %s', async (settings) => {
      const words = settings.split(' and ').map((setting) => `--spring.kafka.consumer.properties.${setting}`);
      const { received, partitions } = await judged(name, TRIALS['Leader dies before its ack'], words);
      expect(received).toEqual([1, 2, 3, 4, 5]);
      expect(partitions).toHaveLength(3);
    });
  });
}
