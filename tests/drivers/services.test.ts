import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { outcomeOf } from '@/lib/features/scoreboard/cells';
import { buildClient, CLIENT_NAMES, clientNamed, commandOf, streamsCounter } from '@/scripts/example-clients';
import { play } from '@/scripts/scoreboard/play';
import { scoresOf } from '@/scripts/scoreboard/recording';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { producerOnTheWire, producerPromised } from '../support/called-programs';
import { judgeProgram } from '../support/judge-program';
import { describeWith } from '../support/needs';
import { CLEAN_LOG } from '../support/run';

const LOST_ACK = { kind: 'lose-ack', message: 2 };
const LEADER_DIES = { kind: 'crash-leader', message: 2, when: 'before-ack' };
const FAULTS = Object.entries({
  'No fault': [],
  'Ack lost': [LOST_ACK],
  'Leader dies before its ack': [LEADER_DIES],
});

/** Check reads these from their source. */
const SOURCES = {
  'kafka-python': 'producer.py',
  aiokafka: 'producer.py',
  'franz-go': 'main.go',
  Sarama: 'main.go',
  'kafka-go': 'main.go',
};

/** Cells of the scoreboard that timing does not decide. */
const RERUN = {
  KafkaJS: ['safest loseAckOverlapping'],
  'confluent-kafka': ['safest crashBeforeCommit'],
  aiokafka: ['defaults crashLeader'],
  'kafka-go': ['defaults loseAck', 'defaults loseRequest', 'defaults crashWhileBusy'],
  'Kafka Streams': ['safest loseAck'],
};

/** The producer, and then the worker, until that has booked the last transfer. */
function bothOf(name, words = []) {
  const line = (command) => command.map((word) => `'${word}'`).join(' ');
  const [producer, worker] = [
    commandOf(name, 'producer', 'safest'),
    commandOf(name, 'consumer', 'safest', ...words),
  ];
  const untilTheLast = `{ read -r pid; sed '/^booked.*5}/q'; kill -KILL $pid; }`;
  return ['sh', '-c', `${line(producer)} && { ${line(worker)} & echo $!; } | ${untilTheLast}`];
}

async function judged(command, faults) {
  const run = await judgeProgram(embeddedCluster(), { faults }, command);
  expect(run.faults.map(({ fired }) => fired)).toEqual(faults.map(() => 1));
  expect(run.warnings, run.output).toEqual([]);
  const read = [...run.output.matchAll(/^(?:booked|received) \D*(\d+)/gm)].map(([, number]) =>
    Number(number),
  );
  return { ...run, read };
}

for (const name of CLIENT_NAMES) {
  const { needs, folder, safest, isPipeline } = clientNamed(name);

  describeWith(needs, `${name} on the embedded cluster`, () => {
    beforeAll(() => void buildClient(name));

    test.each(FAULTS)('%s: at its safest, it reads what the verdict says', async (_, faults) => {
      const { verdict, read, sent } = await judged(isPipeline ? streamsCounter() : bothOf(name), faults);
      // It alone has no idempotence.
      const duplicates = faults.length > 0 && name === 'kafka-go';
      expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: duplicates ? [2] : [] });
      expect(read).toEqual(duplicates ? [1, 2, 2, 3, 4, 5] : [1, 2, 3, 4, 5]);
      // Streams writes each count to its store's changelog and to the output.
      expect(sent).toBe(isPipeline ? 15 : 5);
    });

    for (const [preset, column] of (RERUN[name] ?? []).map((cell) => cell.split(' ')))
      test(`the scoreboard's cell for ${preset}, ${column} comes out as on Apache Kafka`, async () => {
        const cell = { name, preset, column };
        const { score, log } = await play(embeddedCluster(), cell);
        expect([...new Set(scoresOf(cell).map(outcomeOf))], log.join('\n')).toEqual([outcomeOf(score)]);
      });

    if (SOURCES[name])
      test('its producers do on the wire what Check says of their source', async () => {
        const { producers } = checkConfig(readFileSync(`examples/${folder}/${SOURCES[name]}`, 'utf8'));
        const seen = [];
        for (const words of safest.producer.length > 0 ? [[], ['safest']] : [[]]) {
          const run = await judgeProgram(
            embeddedCluster(),
            { faults: [LOST_ACK] },
            commandOf(name, 'producer', ...words),
          );
          seen.push(producerOnTheWire(run));
        }
        expect(producers).toHaveLength(seen.length);
        expect(producers.map(producerPromised)).toEqual(expect.arrayContaining(seen));
      });

    if (name !== 'Spring Boot') return;

    test.each([
      'group.instance.id=ledger-1',
      'group.protocol=consumer',
      'group.protocol=consumer and group.instance.id=ledger-1',
    ])('its topic is as declared, and its listener works with %s', async (settings) => {
      const words = settings.split(' and ').map((setting) => `--spring.kafka.consumer.properties.${setting}`);
      const { read, partitions } = await judged(bothOf(name, words), [LEADER_DIES]);
      expect(read).toEqual([1, 2, 3, 4, 5]);
      expect(partitions).toHaveLength(3);
    });
  });
}
