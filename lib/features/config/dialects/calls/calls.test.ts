import { describe, expect, test } from 'vitest';
import {
  aiokafka,
  franz,
  franzCode,
  kafkaGo,
  kafkaPython,
  sarama,
  saramaCode,
  saramaGroup,
} from '@/tests/support/called-clients';
import { checkConfig } from '../../check';
import { proposeConsumerFix } from '../../consumer-fix';
import { proposeFix } from '../../fix';
import { hiddenText } from '../../privacy/hidden-text';
import { Screen } from '../../privacy/screen';
import { proofsFor } from '../../proofs';

function answers(clients) {
  const answerOf = ({ guarantee, undecided, refusals, missing }) =>
    /^(unknown|refused)$/.test(guarantee) ? [...undecided, ...refusals, ...missing][0]?.code : guarantee;
  return clients.map(answerOf).join();
}

const ALL = 'cfg.Producer.RequiredAcks = sarama.WaitForAll';
const IDEMPOTENT = `${ALL}\ncfg.Producer.Idempotent = true\ncfg.Net.MaxOpenRequests = 1`;
const SYNC = 'NewSyncProducer(brokers, cfg)';
const writer = (fields, uses = '') => kafkaGo(`w := &kafka.Writer{${fields}}\n${uses}`);
const newWriter = (fields, uses = '') =>
  kafkaGo(`w := kafka.NewWriter(kafka.WriterConfig{${fields}})\n${uses}`);
const reader = (fields, uses, more) =>
  kafkaGo(`r := kafka.NewReader(kafka.ReaderConfig{${fields}})\n${uses}`, more);
const WEAK = 'kgo.RequiredAcks(kgo.LeaderAck()), kgo.DisableIdempotentWrite()';
const options = (lines) =>
  franzCode(
    `opts := []kgo.Opt{\n\tkgo.SeedBrokers(seed),\n}\n${lines}\nclient, err := kgo.NewClient(opts...)`,
  );
const producer = (keywords) => kafkaPython(`out = KafkaProducer(${keywords})`);
const fromDict = (lines) =>
  kafkaPython(
    `def open(fast, extra):\n    conf = {"acks": 1}\n    ${lines}\n    return KafkaProducer(**conf)`,
  );

const PRODUCERS = [
  [sarama(`for _, cfg := range []*sarama.Config{cfg} {\n${ALL}\n}`), 'branch'],
  [sarama(`${ALL}\np := Own{config: cfg}\np.tune()`), 'otherCode'],
  [sarama(''), 'no-guarantee'],
  [sarama(ALL), 'at-least-once'],
  [sarama('cfg.Producer.RequiredAcks = sarama.RequiredAcks(level)', 'const level = -1'), 'at-least-once'],
  [sarama(`${ALL}\ncfg.Producer.Retry.Max = 0`), 'at-most-once'],
  [sarama(IDEMPOTENT), 'idempotent'],
  [sarama(`${IDEMPOTENT}\ncfg.Producer.Transaction.ID = fmt.Sprintf("pay-%d", own.ID)`), 'transactional'],
  [sarama(`${ALL}\ncfg.Producer.Idempotent = true`), 'needsOneOpenRequest'],
  [sarama(`${IDEMPOTENT}\ncfg.Version = sarama.V0_10_2_0`), 'versionTooOld'],
  [sarama(`${IDEMPOTENT}\ncfg.Producer.RequiredAcks = own.Acks`), 'missing'],
  [sarama('', '', SYNC), 'syncNeedsReturn'],
  [sarama('cfg.Producer.Return.Successes = own.Waits', '', SYNC), 'no-guarantee'],
  [sarama(`${ALL}\ncfg.Producer.Return.Errors = false`), 'errorsLost'],
  [saramaCode('sarama.NewSyncProducer(brokers, nil)'), 'no-guarantee'],
  [saramaCode('sarama.NewSyncProducer(brokers, own.Config)'), 'settingsElsewhere'],
  [
    sarama(`${ALL}\nshared, _ := sarama.NewClient(brokers, cfg)`, '', 'NewAsyncProducerFromClient(shared)'),
    'at-least-once',
  ],
  [
    sarama(ALL).replace('"github.com/IBM', 'bus "github.com/Shopify').replaceAll('sarama.', 'bus.'),
    'at-least-once',
  ],
  [sarama(`if fast {\n${ALL}\n}`), 'branch'],
  [sarama(`if fast {\n${ALL}\n} else {\n${ALL}\n}`), 'at-least-once'],
  [sarama(`switch own.Mode {\ncase "safe":\n${ALL}\n}`), 'branch'],
  [
    sarama(`if fast {\ncfg.Net.TLS.Enable = true\nsecure(&cfg.Net.SASL)\n}\nlog.Println(cfg)\n${ALL}`),
    'at-least-once',
  ],
  [sarama(`${ALL}\ntune(cfg)`), 'otherCode'],
  [sarama(`${ALL}\ntune(&cfg.Producer)`), 'otherCode'],
  [sarama(`${ALL}\ncfg.Producer = own.Producer`), 'otherCode'],
  [sarama(`${ALL}\nfor _, option := range own.Options {\noption(cfg)\n}`), 'otherCode'],
  [sarama(`${ALL}\ntune(&Own{Config: cfg})`), 'otherCode'],
  [sarama('tune(cfg)', `func tune(cfg *sarama.Config) {\n${ALL}\n}`), 'at-least-once'],
  [sarama('same := cfg\nsame.Producer.RequiredAcks = 0'), 'at-most-once'],
  [sarama(`n := 3\nflag.IntVar(&n, "n", 3, "")\ncfg.Producer.Retry.Max = n`), 'missing'],
  [sarama('s := Own{Acks: -1}\nload(&s)\ncfg.Producer.RequiredAcks = s.Acks'), 'missing'],
  [saramaCode(`cfg := sarama.NewConfig()\nsarama.NewAsyncProducer(brokers, cfg)\n${ALL}`), 'branch'],
  [
    saramaCode(
      'cfg, err := build()\nsarama.NewAsyncProducer(brokers, cfg)',
      `func build() (*sarama.Config, error) {\ncfg := sarama.NewConfig()\nif bad {\nreturn nil, err\n}\n${ALL}\nreturn cfg, nil\n}`,
    ),
    'at-least-once',
  ],
  [
    saramaCode(
      'sarama.NewAsyncProducer(brokers, cfg)',
      `var cfg = sarama.NewConfig()\nfunc Harden() {\n${ALL}\n}`,
    ),
    'branch',
  ],
  [
    saramaCode(
      'sarama.NewAsyncProducer(brokers, cfg)',
      `var cfg = sarama.NewConfig()\nfunc init() {\n${ALL}\n}`,
    ),
    'at-least-once',
  ],
  [
    saramaCode('', `func Config() *sarama.Config {\ncfg := sarama.NewConfig()\n${ALL}\nreturn cfg\n}`),
    'at-least-once',
  ],
  [sarama(ALL, 'func Other() {\nsarama.NewSyncProducer(brokers, nil)\n}'), 'at-least-once,no-guarantee'],
  [sarama(`${ALL}\nif {{ fast ]`), 'notParsed'],
  [writer(''), 'at-most-once'],
  [writer('RequiredAcks: kafka.RequireOne'), 'no-guarantee'],
  [writer('RequiredAcks: -1'), 'at-least-once'],
  [writer('RequiredAcks: kafka.RequireAll, MaxAttempts: 1'), 'at-most-once'],
  [writer('RequiredAcks: kafka.RequireAll, MaxAttempts: 0'), 'at-least-once'],
  [writer('RequiredAcks: kafka.RequireAll, Async: true'), 'errorsLost'],
  [writer('RequiredAcks: kafka.RequireAll, Async: true, Completion: own.Done'), 'at-least-once'],
  [writer('Async: true'), 'at-most-once'],
  [writer('', 'defer w.Close()\nw.RequiredAcks = kafka.RequireAll\nw.WriteMessages(ctx)'), 'at-least-once'],
  [writer('', 'if fast {\nw.RequiredAcks = kafka.RequireAll\n}'), 'branch'],
  [writer('', 'tune(w)'), 'otherCode'],
  [writer('', 'own.Writer().RequiredAcks = -1'), 'otherCode'],
  [kafkaGo('var w kafka.Writer\nw.RequiredAcks = 1'), 'no-guarantee'],
  [newWriter(''), 'at-least-once'],
  [newWriter('RequiredAcks: 0', 'serve(w)'), 'at-least-once'],
  [newWriter('RequiredAcks: int(kafka.RequireOne)'), 'no-guarantee'],
  [newWriter('', 'w.RequiredAcks = kafka.RequireNone'), 'at-most-once'],
  [
    kafkaGo('a := kafka.WriterConfig{}\nb := a\nb.RequiredAcks = 1\nkafka.NewWriter(a)\nkafka.NewWriter(b)'),
    'at-least-once,no-guarantee',
  ],
  [franz(''), 'idempotent'],
  [franz('kgo.RequiredAcks(kgo.LeaderAck())'), 'idempotenceNeedsAcks'],
  [franz(WEAK), 'no-guarantee'],
  [franz('kgo.DisableIdempotentWrite()'), 'at-least-once'],
  [franz(`${WEAK}, kgo.RequiredAcks(kgo.NoAck())`), 'at-most-once'],
  [franz('kgo.TransactionalID("pay-" + own.ID)'), 'transactional'],
  [franz('own.Option'), 'otherCode'],
  [options(`opts = append(opts, ${WEAK})`), 'no-guarantee'],
  [options('if fast {\nopts = append(opts, kgo.DialTLS())\n}'), 'idempotent'],
  [options(`if fast {\nopts = append(opts, ${WEAK})\n}`), 'branch'],
  [options('opts = append(opts, own.Options...)'), 'otherCode'],
  [options('opts[0] = own.Option'), 'otherCode'],
  [franzCode('', 'func New(opts ...kgo.Opt) {\nkgo.NewClient(opts...)\n}'), 'otherCode'],
  [franz('kgo.ConsumeTopics("in")', ''), ''],
  [producer(''), 'idempotent'],
  [producer(''), 'no-guarantee', { clientVersion: '2.2.15' }],
  [producer(''), 'at-most-once', { clientVersion: '2.0.2' }],
  [producer('enable_idempotence=True'), 'notInThisRelease', { clientVersion: '2.1' }],
  [producer('api_version=(0, 10, 1)'), 'at-least-once'],
  [producer('api_version=settings.API'), 'versionDecides'],
  [producer('acks=1'), 'no-guarantee', { client: 'kafkajs' }],
  [producer('acks="1"'), 'badValue'],
  [producer('acks=1, enable_idempotence=True'), 'idempotenceNeedsAcks'],
  [producer('acks=int(os.getenv("ACKS", "1"))'), 'no-guarantee'],
  [producer('acks=int(os.environ["ACKS"])'), 'missing'],
  [producer('acks=int(os.environ["ACKS"])'), 'at-most-once', { variables: { ACKS: '0' } }],
  [producer('acks=0 if fast else 1'), 'missing'],
  [producer('retries="3"'), 'textForNumber'],
  [producer('transactional_id=f"pay-{n}"'), 'transactional'],
  [producer('transactional_id=None'), 'idempotent'],
  [producer('group_id="pay"'), 'unknownKeyword'],
  [producer('buffer_memory=1024'), 'earlierRelease'],
  [producer('**settings.KAFKA'), 'otherCode'],
  ['import kafka as bus\nbus.KafkaProducer(acks=0)', 'at-most-once'],
  ['from kafka import KafkaProducer as Out\nOut(acks=0)', 'at-most-once'],
  [fromDict('conf["acks"] = "all"'), 'idempotent'],
  [fromDict('conf.update(acks=0)'), 'at-most-once'],
  [fromDict('conf = {**conf, "retries": 0}'), 'at-most-once'],
  [fromDict('conf.setdefault("acks", 0)'), 'no-guarantee'],
  [fromDict('del conf["acks"]'), 'missing'],
  [fromDict('if fast:\n        conf.update({"security_protocol": "SSL"})'), 'no-guarantee'],
  [fromDict('if fast:\n        conf["acks"] = 0'), 'branch'],
  [fromDict('conf.update(extra)'), 'otherCode'],
  [fromDict('conf |= extra'), 'otherCode'],
  [fromDict('for key in extra:\n        conf[key] = extra[key]'), 'otherCode'],
  [fromDict('tune(conf)'), 'otherCode'],
  [kafkaPython('def open(acks=1):\n    return KafkaProducer(acks=acks)'), 'missing'],
  [kafkaPython('def open(**more):\n    return KafkaProducer(**more)\nopen(acks=0)'), 'at-most-once'],
  [kafkaPython('class Out(KafkaProducer):\n    pass'), 'otherCode'],
  [
    kafkaPython(
      'class Out:\n    ACKS = 0\n    def __init__(self):\n        self.conf = dict(acks=self.ACKS)\n    def start(self):\n        KafkaProducer(**self.conf)',
    ),
    'at-most-once',
  ],
  [
    kafkaPython(
      'class Out:\n    def __init__(self):\n        self.acks = 1\n    def start(self):\n        KafkaProducer(acks=self.acks)\n    def hurry(self):\n        self.acks = 0',
    ),
    'missing',
  ],
  [kafkaPython('class Own(BaseSettings):\n    acks: int = 1\nKafkaProducer(acks=Own().acks)'), 'missing'],
  [aiokafka('AIOKafkaProducer()'), 'no-guarantee'],
  [aiokafka('AIOKafkaProducer(acks="all")'), 'at-least-once'],
  [aiokafka('AIOKafkaProducer(enable_idempotence="false")'), 'idempotent'],
  [aiokafka('AIOKafkaProducer(retries=3)'), 'unknownKeyword'],
  [aiokafka('AIOKafkaProducer(transactional_id="pay", acks=1)'), 'idempotenceNeedsAcks'],
];

const handler = (lines) =>
  `func (h H) ConsumeClaim(s sarama.ConsumerGroupSession, c sarama.ConsumerGroupClaim) error {\nfor m := range c.Messages() {\nbook(m)\n${lines}\n}\nreturn nil\n}`;
const MANUAL = 'cfg.Consumer.Offsets.AutoCommit.Enable = false';
const GROUP = 'GroupID: own.Group';
const group = (more, uses = '', make) =>
  franz(`kgo.ConsumerGroup("pay")${more && `, ${more}`}`, `client.PollFetches(ctx)\n${uses}`, make);
const loop = (make, last = 'pass') =>
  `source = ${make}\nfor message in source:\n    book(message)\n    ${last}`;

const claim = (lines) => saramaGroup('', handler('').replace('book(m)', lines));
const fetching = (lines) => reader(GROUP, `for {\nm, err := r.FetchMessage(ctx)\n${lines}\n}`);
const byHand = (work) =>
  aiokafka(
    `async def run():\n  source = AIOKafkaConsumer(group_id="pay", enable_auto_commit=False)\n  async for message in source:\n    ${work}\n    await source.commit()`,
  );

const CONSUMERS = [
  [claim('log.Print(string(m.Value))\ns.MarkMessage(m, "")\nbook(string(m.Value))'), 'can-lose'],
  [claim('log.Print(string(m.Value))\ns.MarkMessage(m, "")\nlog.Print(m.Offset)'), 'at-least-once'],
  [claim('defer s.MarkMessage(m, "")\nbook(m)'), 'at-least-once'],
  [claim('book(m, func() { s.MarkMessage(m, "") })'), 'at-least-once'],
  [
    claim('if m.Key == nil {\ns.MarkMessage(m, "")\ncontinue\n}\nbook(m)\ns.MarkMessage(m, "")'),
    'at-least-once',
  ],
  [
    `${claim('show(m)\ns.MarkMessage(m, "")\ncount(m.Topic)')}func show(m M) { log.Print(m) }`,
    'at-least-once',
  ],
  [fetching('r.CommitMessages(ctx, m)\nbook(m.Value)'), 'can-lose'],
  [fetching('book(m.Value)\nr.CommitMessages(ctx, m)\ncount(m.Topic)'), 'at-least-once'],
  [fetching('go book(m)\nr.CommitMessages(ctx, m)'), 'commitsHandedOver'],
  [fetching('jobs <- m\nr.CommitMessages(ctx, m)'), 'commitsHandedOver'],
  [fetching('jobs <- m\n<-done\nr.CommitMessages(ctx, m)'), 'at-least-once'],
  [fetching('go book(m)\nwg.Wait()\nr.CommitMessages(ctx, m)'), 'at-least-once'],
  [fetching('ledger.Process(m)\nr.CommitMessages(ctx, m)'), 'at-least-once'],
  [claim('go book(m)\ns.MarkMessage(m, "")'), 'commitsHandedOver'],
  [byHand('asyncio.create_task(book(message))'), 'commitsHandedOver'],
  [byHand('await queue.put(message)'), 'commitsHandedOver'],
  [byHand('await loop.run_in_executor(None, book, message)'), 'at-least-once'],
  [byHand('requests.put(url, message)'), 'at-least-once'],
  [group('', 'for _, r := range client.PollFetches(ctx).Records() {\nledger.Process(r)\n}'), 'at-least-once'],
  [group('', 'for _, r := range client.PollFetches(ctx).Records() {\ngo book(r)\n}'), 'handsOver'],
  [group('', 'client.PollFetches(ctx).EachRecord(func(r *kgo.Record) { jobs <- r })'), 'handsOver'],
  [
    group('', 'go func() { client.PollFetches(ctx).EachRecord(func(r *kgo.Record) { book(r) }) }()'),
    'at-least-once',
  ],
  [kafkaPython(loop('KafkaConsumer(group_id="pay")', 'Thread(target=book, args=(message,))')), 'handsOver'],
  [kafkaPython(loop('KafkaConsumer(group_id=f"pay-{uuid4()}")')), 'groupIsDrawn'],
  [
    kafkaPython(
      loop('KafkaConsumer(group_id="pay", enable_auto_commit=False)').replace(
        'book',
        'source.commit()\n    book',
      ),
    ),
    'can-lose',
  ],
  [saramaGroup('', handler('s.MarkMessage(m, "")')), 'at-least-once'],
  [saramaGroup(''), 'at-least-once'],
  [saramaGroup('', handler('')), 'noCommitInView'],
  [saramaGroup(MANUAL, handler('s.MarkMessage(m, "")')), 'noCommitInView'],
  [saramaGroup(MANUAL, handler('s.MarkMessage(m, "")\ns.Commit()')), 'at-least-once'],
  [saramaGroup(MANUAL, handler('h.out.AddMessageToTxn(m, "pay", nil)')), 'transactional'],
  [saramaGroup('cfg.Producer.Idempotent = true'), 'idempotenceNeedsAcks'],
  [saramaGroup('tune(cfg)'), 'otherCode'],
  [sarama('', '', 'NewConsumer(brokers, cfg)'), 'noGroup'],
  [reader(GROUP, 'r.ReadMessage(ctx)'), 'can-lose'],
  [reader(GROUP, 'r.FetchMessage(ctx)\nr.CommitMessages(ctx, m)\nsocket.ReadMessage()'), 'at-least-once'],
  [reader(GROUP, 'r.FetchMessage(ctx)'), 'noCommitInView'],
  [reader(GROUP, 'r.FetchMessage(ctx)\nr.ReadMessage(ctx)'), 'readsBothWays'],
  [reader(GROUP, 'serve(r)'), 'readsElsewhere'],
  [reader(GROUP, '', 'func (c *C) Run() {\nc.reader.ReadMessage(ctx)\n}'), 'can-lose'],
  [reader('', 'r.ReadMessage(ctx)'), 'noGroup'],
  [kafkaGo('c := kafka.ReaderConfig{}\nload(&c)\nkafka.NewReader(c).ReadMessage(ctx)'), 'otherCode'],
  [
    reader(
      GROUP,
      `r.ReadMessage(ctx)\nq := kafka.NewReader(kafka.ReaderConfig{${GROUP}})\nq.FetchMessage(ctx)\nq.CommitMessages(ctx, m)`,
    ),
    'can-lose,at-least-once',
  ],
  [group(''), 'at-least-once'],
  [group('kgo.GreedyAutoCommit()'), 'can-lose'],
  [group('kgo.AutoCommitMarks()', 'client.MarkCommitRecords(r)'), 'at-least-once'],
  [group('kgo.AutoCommitMarks()'), 'noCommitInView'],
  [group('kgo.DisableAutoCommit()', 'client.CommitUncommittedOffsets(ctx)'), 'at-least-once'],
  [group('kgo.DisableAutoCommit(), kgo.GreedyAutoCommit()'), 'optionsExclude'],
  [group('kgo.TransactionalID("pay")', '', 'NewGroupTransactSession'), 'transactional'],
  [group('', '', 'NewGroupTransactSession'), 'needsOption'],
  [franz('kgo.ConsumeTopics("in")', ''), 'noGroup'],
  [
    options(
      'opts = append(opts, kgo.ConsumerGroup("pay"))\nif fast {\nopts = append(opts, kgo.GreedyAutoCommit())\n}',
    ),
    'branch',
  ],
  [kafkaPython(loop('KafkaConsumer(*topics, group_id="pay")')), 'at-least-once'],
  [kafkaPython(loop('KafkaConsumer("in")')), 'noGroup'],
  [kafkaPython(loop('KafkaConsumer(group_id="pay", enable_auto_commit=False)')), 'noCommitInView'],
  [aiokafka(loop('AIOKafkaConsumer(group_id="pay")', 'source.commit()')), 'can-lose'],
  [
    aiokafka(loop('AIOKafkaConsumer(group_id="pay", enable_auto_commit="False")', 'source.commit()')),
    'can-lose',
  ],
  [
    aiokafka(loop('AIOKafkaConsumer(group_id="pay", enable_auto_commit=False)', 'source.commit()')),
    'at-least-once',
  ],
  [aiokafka(loop('AIOKafkaConsumer(group_id="pay", enable_auto_commit=own.auto)')), 'missing'],
  [
    aiokafka(
      loop(
        'AIOKafkaConsumer(group_id="pay", enable_auto_commit=False)',
        'out.send_offsets_to_transaction(o, "pay")',
      ),
    ),
    'transactional',
  ],
];

const asSaved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

describe.each([
  ['producers', PRODUCERS],
  ['consumers', CONSUMERS],
])('%s', (role, cases) => {
  test.each(cases)('case %# gives $1, also as Windows saves it', (text, answer, given = {}) => {
    for (const each of [text, asSaved(text)])
      expect(answers(checkConfig(each, given)[role]), text).toBe(answer);
  });
});

const fixed = (text, given = {}, goal = 'producer') => proposeFix(text, given, 0, goal)?.files[0].after;

test.each([
  [sarama('', '', SYNC), '\n\tcfg.Producer.Return.Successes = true'],
  [sarama(ALL), 'cfg.Net.MaxOpenRequests = 1\n\tcfg.Producer.Idempotent = true\n'],
  [sarama('cfg.Producer.RequiredAcks = 0'), 'cfg.Producer.Retry.Max = 150'],
  [writer('Async: true'), '{Async: false, RequiredAcks: kafka.RequireAll, MaxAttempts: 20}'],
  [
    writer('\n\tTopic: "out", // ours\n'),
    '// ours\n\t\tRequiredAcks: kafka.RequireAll,\n\t\tMaxAttempts: 20,\n',
  ],
  [newWriter('RequiredAcks: 1'), '{RequiredAcks: int(kafka.RequireAll), MaxAttempts: 20}'],
  [franz(WEAK), 'kgo.RequiredAcks(kgo.AllISRAcks()))'],
  [options(''), 'kgo.SeedBrokers(seed),\n\t\tkgo.TransactionalID("transfers"),\n\t}'],
  [producer('acks=1'), 'KafkaProducer(acks="all", enable_idempotence=True)'],
  [producer(''), 'KafkaProducer(acks="all", retries=150)', { clientVersion: '2.0.2' }],
  [fromDict(''), 'KafkaProducer(**conf, enable_idempotence=True)'],
  [aiokafka('AIOKafkaProducer()'), 'AIOKafkaProducer(acks="all", enable_idempotence=True)'],
])('fix %# is written in the file’s own language', (text, part, given) => {
  expect(fixed(text, given)).toContain(part);
});

test('no fix leaves Go with an unused variable, or with a package that it has not imported', () => {
  expect(fixed(sarama('acks := sarama.NoResponse\ncfg.Producer.RequiredAcks = acks'))).toBeUndefined();
  const text = franz('kgo.RecordDeliveryTimeout(5e9)');
  expect(fixed(text, {}, 'outage')).toContain('kgo.RecordDeliveryTimeout(300 * time.Second)');
  expect(fixed(text.replace('"time"', ''), {}, 'outage')).toBeUndefined();
});

test('a consumer’s fix says where it needs code too', () => {
  const greedy = proposeConsumerFix(group('kgo.GreedyAutoCommit()'), {}, 0);
  expect([greedy.files[0].after, greedy.needsCode]).toEqual([group(''), false]);
  const timer = (last) => proposeConsumerFix(aiokafka(loop('AIOKafkaConsumer(group_id="pay")', last)), {}, 0);
  expect(timer().files[0].after).toContain('group_id="pay", enable_auto_commit=False)');
  expect([timer().needsCode, timer('source.commit()').needsCode]).toEqual([true, false]);
  expect(proposeConsumerFix(reader(GROUP, 'r.ReadMessage(ctx)'), {}, 0)).toBeNull();
  expect(proposeConsumerFix(saramaGroup(''), {}, 0, 'earliest').files[0].after).toContain(
    'cfg.Consumer.Offsets.Initial = sarama.OffsetOldest',
  );
});

test('an outage has a figure and a proof only where the settings decide it', () => {
  const outageOf = (text) => {
    const [checked] = checkConfig(text).producers;
    return [
      checked.outage?.unreachableMs,
      proofsFor(text, {}, 0, checked).some(({ kind }) => kind === 'outage'),
    ];
  };
  expect(outageOf(producer(''))).toEqual([120_000, true]);
  expect(outageOf(franz(''))).toEqual([null, true]);
  expect(outageOf(franz('kgo.RecordDeliveryTimeout(time.Minute + time.Second*2)'))).toEqual([62_000, true]);
  expect(outageOf(franz('kgo.RecordRetries(3)'))).toEqual([undefined, false]);
  expect(outageOf(sarama(ALL))).toEqual([undefined, false]);
});

test('kafka-go’s fix is not said to bring idempotence', () => {
  const text = writer('');
  const [proof] = proofsFor(text, {}, 0, checkConfig(text).producers[0]);
  expect(proof.cures).not.toContain('idempotence');
  expect(proof.runs[1].scenario.producer).toMatchObject({ acks: 'all', 'enable.idempotence': false });
});

test.each([
  ['KAFKA_PRODUCER_ACKS=all\nKAFKA_PRODUCER_ENABLE_IDEMPOTENCE=true', undefined, 'idempotent'],
  ['KAFKA_PRODUCER_ACKS=all\nKAFKA_PRODUCER_ENABLE_IDEMPOTENCE=true', 'sarama', 'idempotent'],
  ['KAFKA_PRODUCER_ACKS=all\nKAFKA_PRODUCER_ENABLE_IDEMPOTENCE=true', 'kafka-go', 'notInThisRelease'],
  ['KAFKA_PRODUCER_ACKS=1', 'franz-go', 'no-guarantee'],
  ['KAFKA_PRODUCER_ACKS=all', 'aiokafka', 'at-least-once'],
  ['KAFKA_PRODUCER_RETRIES=3', 'kafka-go', 'whichWriter'],
])('an application’s own keys %j are for %s %s', (text, client, answer) => {
  expect(answers(checkConfig(text, { client }).producers)).toBe(answer);
});

test.each([
  [
    sarama(`${ALL}\ncfg.Producer.Retry.Max = 1000\ncfg.Net.SASL.Password = "canary"`),
    ['WaitForAll', 'Retry.Max = 1000'],
  ],
  [sarama('cfg.Version = sarama.V2_8_0_0\ncfg.Net.SASL.Password = canary'), ['V2_8_0_0']],
  [
    saramaGroup('cfg.Consumer.Offsets.Initial = sarama.OffsetOldest\ncfg.ClientID = `canary`'),
    ['OffsetOldest'],
  ],
  [
    writer('RequiredAcks: kafka.RequireOne, MaxAttempts: 3, Topic: "canary"'),
    ['RequireOne', 'MaxAttempts: 3'],
  ],
  [
    reader('GroupID: "canary", StartOffset: kafka.LastOffset', 'r.ReadMessage(ctx)'),
    ['LastOffset', 'ReadMessage'],
  ],
  [franz(`${WEAK}, kgo.DefaultProduceTopic("canary")`), ['kgo.LeaderAck()', 'kgo.DisableIdempotentWrite()']],
  [franz('kgo.RequiredAcks(acksOf("canary"))'), ['RequiredAcks']],
  [
    producer('acks="all", enable_idempotence=True, sasl_plain_password="canary"'),
    ['acks="all"', 'enable_idempotence=True'],
  ],
  [producer('acks="canary"'), ['acks=']],
  [producer('transactional_id=f"canary.{n}"'), ['transactional_id=']],
])('file %# shows its settings, and nothing else', (text, parts) => {
  const shown = [hiddenText(text, '', false), JSON.stringify(new Screen(text, {}).check(checkConfig(text)))];
  expect(shown.join()).not.toContain('canary');
  for (const part of parts) expect(shown[0]).toContain(part);
});
