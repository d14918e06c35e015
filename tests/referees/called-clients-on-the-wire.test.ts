// What Check says of a client's code, against what that code does behind the proxy.
import { beforeAll, expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import {
  buildGo,
  producerOnTheWire,
  producerPromised,
  pythonOf,
  scratchFolder,
} from '../support/called-programs';
import { judgeProgram } from '../support/judge-program';
import { describeWith } from '../support/needs';

// Each consumer takes a message, works on it for ten of its commit intervals, and dies before it is done.

const GO_MAIN = (count) => `package main
import ("context"; "os"; "strconv"; "time")
var ctx, seed = context.Background(), os.Getenv("KAFKA_BOOTSTRAP_SERVERS")
const often = 100 * time.Millisecond
func work() { time.Sleep(10 * often); os.Exit(0) }
func must(err error) { if err != nil { panic(err) } }
func main() {
  parts := []func(){${Array.from({ length: count }, (_, index) => `part${index}`)}}
  for _, word := range os.Args[1:] { index, _ := strconv.Atoi(word); parts[index]() }
}`;

const writer = (made) => `w := ${made}
  for _, value := range []string{"1", "2", "3"} { w.WriteMessages(ctx, kafka.Message{Value: []byte(value)}) }
  w.Close()`;
const reader = (
  uses,
) => `r := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{seed}, Topic: "in", GroupID: "g"})
  ${uses}`;
const polling = (
  options,
  uses = '',
) => `c, err := kgo.NewClient(kgo.SeedBrokers(seed), kgo.ConsumeTopics("in"),
    kgo.ConsumerGroup("g"), kgo.AutoCommitInterval(often), ${options})
  must(err)
  for { if records := c.PollFetches(ctx).Records(); len(records) > 0 { work(); ${uses} } }`;

/** The first producer also fills the consumers' topic. */
const GO = {
  Sarama: {
    path: 'github.com/IBM/sarama',
    producers: [
      `p, err := sarama.NewSyncProducer([]string{seed}, nil)
      must(err)
      for _, value := range []string{"1", "2", "3"} { p.SendMessage(&sarama.ProducerMessage{Topic: "in", Value: sarama.StringEncoder(value)}) }`,
    ],
    consumers: [
      `cfg := sarama.NewConfig()
      cfg.Consumer.Offsets.Initial = sarama.OffsetOldest
      cfg.Consumer.Offsets.AutoCommit.Interval = often
      g, err := sarama.NewConsumerGroup([]string{seed}, "g", cfg)
      must(err)
      must(g.Consume(ctx, []string{"in"}, handler{}))
      }
      type handler struct{}
      func (handler) Setup(sarama.ConsumerGroupSession) error { return nil }
      func (handler) Cleanup(sarama.ConsumerGroupSession) error { return nil }
      func (handler) ConsumeClaim(s sarama.ConsumerGroupSession, c sarama.ConsumerGroupClaim) error {
      for m := range c.Messages() { work(); s.MarkMessage(m, "") }
      return nil`,
    ],
  },
  'kafka-go': {
    path: 'github.com/segmentio/kafka-go',
    producers: [
      writer('kafka.NewWriter(kafka.WriterConfig{Brokers: []string{seed}, Topic: "in", BatchSize: 1})'),
      writer(
        'kafka.NewWriter(kafka.WriterConfig{Brokers: []string{seed}, Topic: "in", BatchSize: 1, MaxAttempts: 1})',
      ),
      writer('&kafka.Writer{Addr: kafka.TCP(seed), Topic: "in", BatchSize: 1}'),
    ],
    consumers: [
      reader('r.ReadMessage(ctx); work()'),
      reader('m, _ := r.FetchMessage(ctx); work(); r.CommitMessages(ctx, m)'),
    ],
  },
  'franz-go': {
    path: 'github.com/twmb/franz-go/pkg/kgo',
    producers: [
      `c, err := kgo.NewClient(kgo.SeedBrokers(seed), kgo.DisableIdempotentWrite(), kgo.MetadataMinAge(often))
      must(err)
      for _, value := range []string{"1", "2", "3"} { c.ProduceSync(ctx, &kgo.Record{Topic: "in", Value: []byte(value)}) }`,
    ],
    consumers: [
      polling(''),
      polling('kgo.GreedyAutoCommit()'),
      polling('kgo.AutoCommitMarks()', 'c.MarkCommitRecords(records...)'),
    ],
  },
};

const KEYWORDS =
  '"in", bootstrap_servers=seed, group_id="g", auto_offset_reset="earliest", auto_commit_interval_ms=100';
const PYTHON_HEAD = 'import asyncio, os, time\nseed = os.environ["KAFKA_BOOTSTRAP_SERVERS"]';
const aiokafka = (more) => `${PYTHON_HEAD}
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
async def main():
    async with AIOKafkaProducer(bootstrap_servers=seed) as out:
        await out.send_and_wait("in", b"1")
    async with AIOKafkaConsumer(${KEYWORDS}${more}) as source:
        async for message in source:
            await asyncio.sleep(1)
            os._exit(0)
            await source.commit()
asyncio.run(main())`;
const PYTHON = {
  aiokafka: [aiokafka(''), aiokafka(', enable_auto_commit=False')],
  'kafka-python': [
    `${PYTHON_HEAD}
from kafka import KafkaConsumer, KafkaProducer
KafkaProducer(bootstrap_servers=seed).send("in", b"1").get()
for message in KafkaConsumer(${KEYWORDS}):
    time.sleep(1)
    os._exit(0)`,
  ],
};

const behindProxy = (command, faults = []) =>
  judgeProgram(embeddedCluster(), { faults }, command, { topics: ['in'] });

async function expectCommitsAsSaid(text, command) {
  const [{ guarantee }] = checkConfig(text).consumers;
  const [{ delivered, committed }] = (await behindProxy(command)).groups;
  expect(delivered).toBeGreaterThan(0);
  expect(guarantee, text).toBe(committed > 0 ? 'can-lose' : 'at-least-once');
}

for (const [name, { path, producers, consumers }] of Object.entries(GO)) {
  describeWith(['go'], name, () => {
    const folder = scratchFolder();
    const files = [...producers, ...consumers].map(
      (body, index) => `package main\nimport "${path}"\nfunc part${index}() {\n${body}\n}\n`,
    );
    let program = '';
    beforeAll(() => {
      program = buildGo(folder, name, [...files, GO_MAIN(files.length)]);
    });

    test.concurrent.each([...producers.keys()])(
      'producer %i meets a lost ack as Check says',
      async (index) => {
        const run = await behindProxy([program, `${index}`], [{ kind: 'lose-ack', message: 2 }]);
        expect(producerOnTheWire(run)).toEqual(producerPromised(checkConfig(files[index]).producers[0]));
      },
    );

    test.concurrent.each([...consumers.keys()])(
      'consumer %i commits during the work only if it can lose',
      (index) => {
        const part = producers.length + index;
        return expectCommitsAsSaid(files[part], [program, '0', `${part}`]);
      },
    );
  });
}

for (const [name, texts] of Object.entries(PYTHON)) {
  describeWith(['python3 with venv'], name, () => {
    beforeAll(() => void pythonOf(name));

    test.concurrent.each(texts)('consumer %# commits during the work only if it can lose', (text) =>
      expectCommitsAsSaid(text, [pythonOf(name), '-c', text]),
    );
  });
}
