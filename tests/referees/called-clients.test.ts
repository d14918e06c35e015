// The same drawn code goes to Check and to the real constructor, and so does each of its fixes.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLIENT_RULES } from '@/lib/features/config/clients';
import { KEYWORDS } from '@/lib/features/config/clients/python-keywords';
import { INT32_MAX } from '@/lib/limits';
import { buildGo, pythonOf, scratchFolder } from '../support/called-programs';
import { describeWith } from '../support/needs';
import { disagreements, drawFiles, line, tally, withFixes } from './drawn-settings';
import { cached } from './fetched';

const CASES = 80;
/** Nothing listens there. */
const CLOSED = '"127.0.0.1:1"';

function answerOf({ producer: { effective, guarantee } }) {
  if (!effective) return guarantee;
  const { acks, idempotent, transactional, retries } = effective;
  return [acks === 'all' ? -1 : acks, idempotent, transactional, retries].join(' ');
}

function expectAgreement(name, lines, around, ask, options = {}) {
  const files = drawFiles([], lines, CASES).map((drawn) => around(drawn.split('\n').filter(Boolean)));
  const { cases, fixes } = withFixes(files, options);
  const all = [...cases, ...fixes];
  const real = ask(all.map(({ text }) => text))
    .trim()
    .split('\n');
  expect(disagreements(all, all.map(answerOf), real)).toEqual([]);
  expect(Object.keys(tally(cases)).length).toBeGreaterThan(2);
  expect(fixes.length).toBeGreaterThan(cases.length / 4);
  console.info(`${cases.length} files and ${fixes.length} fixes agree with ${name}.`, tally(cases));
}

const goFile = (path, body) =>
  `package main\nimport (\n"time"\n"${path}"\n)\nvar _ = time.Second\nfunc build() (any, error) {\n${body}\n}\n`;

const GO = {
  Sarama: {
    path: 'github.com/IBM/sarama',
    lines: [
      line(
        'cfg.Producer.RequiredAcks',
        ['sarama.WaitForAll', '-1', 'sarama.WaitForAll', 'sarama.WaitForLocal', 'sarama.NoResponse'],
        ['-2'],
        2,
      ),
      line('cfg.Producer.Idempotent', ['true', 'true', 'false']),
      line('cfg.Net.MaxOpenRequests', ['1', '1', '5'], ['0'], 2),
      line('cfg.Producer.Retry.Max', ['0', '1', '10'], ['-1']),
      line('cfg.Producer.Transaction.ID', ['"pay"', '""'], [], 5),
      line('cfg.Version', ['sarama.V0_10_2_0', 'sarama.V0_11_0_0', 'sarama.V3_6_0_0'], [], 4),
      line('cfg.Producer.Return.Successes', ['false'], [], 10),
    ],
    body: (lines) =>
      [
        'cfg := sarama.NewConfig()',
        'cfg.Metadata.Full = false',
        'cfg.Metadata.Retry.Max = 0',
        'cfg.Producer.Transaction.Retry.Max = 0',
        'cfg.Producer.Return.Successes = true',
        ...lines,
        `_, err := sarama.NewSyncProducer([]string{${CLOSED}}, cfg)`,
        'return cfg, err',
      ].join('\n'),
    tell: `if _, is := err.(sarama.ConfigurationError); is { return nil }
      p := made.(*sarama.Config).Producer
      return []any{int(p.RequiredAcks), p.Idempotent, p.Transaction.ID != "", p.Retry.Max}`,
  },
  'kafka-go': {
    path: 'github.com/segmentio/kafka-go',
    lines: [
      line('RequiredAcks', ['0', '1', '-1'], [], 2),
      line('MaxAttempts', ['0', '1', '2', '30', '-1'], [], 2),
      line('w.RequiredAcks', ['kafka.RequireNone', 'kafka.RequireOne', 'kafka.RequireAll'], [], 4),
      line('literal', [''], [], 2),
    ],
    body(lines) {
      const fields = lines.filter((each) => /^[A-Z]/.test(each)).map((each) => each.replace('=', ': '));
      const made = lines.includes('literal=')
        ? `&kafka.Writer{${fields}}`
        : `kafka.NewWriter(kafka.WriterConfig{Brokers: []string{${CLOSED}}, ${fields}})`;
      return [`w := ${made}`, ...lines.filter((each) => each.startsWith('w.')), 'return w, nil'].join('\n');
    },
    tell: `stats := made.(*kafka.Writer).Stats()
      return []any{stats.RequiredAcks, false, false, stats.MaxAttempts - 1}`,
  },
  'franz-go': {
    path: 'github.com/twmb/franz-go/pkg/kgo',
    lines: [
      line('RequiredAcks', ['kgo.AllISRAcks()', 'kgo.LeaderAck()', 'kgo.NoAck()'], [], 2),
      line('DisableIdempotentWrite', [''], [], 2),
      line('RecordRetries', ['1', '5']),
      line('MaxProduceRequestsInflightPerBroker', ['1', '5'], ['0'], 4),
      line('TransactionalID', ['"pay"'], ['""'], 5),
      line('RecordDeliveryTimeout', ['0', 'time.Second', '2 * time.Minute'], ['999 * time.Millisecond'], 4),
    ],
    body: (lines) =>
      `return kgo.NewClient(\nkgo.SeedBrokers(${CLOSED}),\n${lines.map((each) => `kgo.${each.replace('=', '(')}),\n`).join('')})`,
    tell: `if err != nil { return nil }
      c := made.(*kgo.Client)
      defer c.Close()
      acks := map[any]int{kgo.AllISRAcks(): -1, kgo.LeaderAck(): 1}[c.OptValue(kgo.RequiredAcks)]
      hasID := c.OptValues(kgo.TransactionalID)[1]
      return []any{acks, !c.OptValue(kgo.DisableIdempotentWrite).(bool), hasID, min(c.OptValue(kgo.RecordRetries).(int64), ${INT32_MAX})}`,
  },
};

for (const [name, { path, lines, body, tell }] of Object.entries(GO)) {
  describeWith(['go'], `the rules of ${name}`, () => {
    const folder = scratchFolder();

    function ask(texts) {
      const main = `package main\nimport ("fmt"; "${path}")
        func tell(made any, err error) []any {\n${tell}\n}
        func main() {
          for _, build := range []func() (any, error){${texts.map((_, index) => `build${index}`)}} {
            if told := tell(build()); told == nil { fmt.Println("refused") } else { fmt.Println(told...) }
          }
        }`;
      const files = texts.map((text, index) => text.replace('func build(', `func build${index}(`));
      return execFileSync(buildGo(folder, name, [...files, main]), { encoding: 'utf8', timeout: 120_000 });
    }

    test('accept and refuse what it does, with the same settings, and their fixes compile', () =>
      expectAgreement(name, lines, (drawn) => goFile(path, body(drawn)), ask));
  });
}

const SHARED_LINES = [
  line('acks', ['"all"', '-1', '1', '0'], [], 2),
  line('enable_idempotence', ['True', 'False'], ['"false"', 'None']),
  line('transactional_id', ['"pay"'], ['None'], 6),
  line('group_id', ['"pay"'], [], 30),
];

/** Each text makes `out`. */
const askPython = (python, tell, env) => (texts) =>
  execFileSync(
    python,
    [
      '-c',
      `import asyncio, json, os, sys
async def main():
    for text in json.load(sys.stdin):
        made = {}
        try:
            exec(text, made)
        except Exception:
            print("refused")
            continue
        out = made["out"]
        ${tell}
        print(acks, json.dumps(bool(manager)), json.dumps(bool(manager and manager.transactional_id)), min(retries, ${INT32_MAX}))
    sys.stdout.flush()
    os._exit(0)
asyncio.run(main())`,
    ],
    { input: JSON.stringify(texts), encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } },
  );

const keywordsOf = (client, module, lists) =>
  JSON.parse(
    execFileSync(pythonOf(client), [
      '-c',
      `import inspect, json, ${module}\nprint(json.dumps(${lists}))`,
    ]).toString(),
  );
const sorted = (client) => Object.values(KEYWORDS[client]).map((list) => list.toSorted());

describeWith(['python3 with venv'], 'the rules of kafka-python', () => {
  const lines = [
    ...SHARED_LINES,
    line('retries', ['0', '3']),
    line('max_in_flight_requests_per_connection', ['1', '5', '6'], [], 4),
    line('delivery_timeout_ms', ['30000', '600000'], ['29999'], 6),
    line('request_timeout_ms', ['120000'], ['120001'], 6),
  ];
  // With a version, it asks no broker for one.
  const around = (drawn) =>
    `from kafka import KafkaProducer\nout = KafkaProducer(bootstrap_servers=${CLOSED}, api_version=(2, 5), ${drawn.join(', ')})\n`;
  // The destructor of an idempotent producer that is still open waits a second for its broker.
  const tell =
    'acks, retries, manager = out.config["acks"], out.config["retries"], getattr(out, "_transaction_manager", None); out.close(timeout=0)';

  test.each(CLIENT_RULES['kafka-python'].releases)(
    'agree with %s, and so do their fixes',
    (clientVersion) => {
      const python = pythonOf('kafka-python');
      const PYTHONPATH = cached(`kafka-python-${clientVersion}`, (target) =>
        execFileSync(python, [
          '-m',
          'pip',
          'install',
          '--only-binary',
          ':all:',
          '--target',
          target,
          `kafka-python==${clientVersion}`,
        ]),
      );
      expectAgreement(
        `kafka-python ${clientVersion}`,
        lines,
        around,
        askPython(python, tell, { PYTHONPATH }),
        { clientVersion },
      );
    },
  );

  test('know its keywords', () => {
    const lists = '[sorted(each.DEFAULT_CONFIG) for each in (kafka.KafkaProducer, kafka.KafkaConsumer)]';
    expect(keywordsOf('kafka-python', 'kafka', lists)).toEqual(sorted('kafka-python'));
  });
});

describeWith(['python3 with venv'], 'the rules of aiokafka', () => {
  test('agree with it, and so do their fixes', () => {
    const lines = [...SHARED_LINES, line('retries', ['3'], [], 12), line('linger_ms', ['0', '5'])];
    const around = (drawn) =>
      `from aiokafka import AIOKafkaProducer\nout = AIOKafkaProducer(bootstrap_servers=${CLOSED}, ${drawn.join(', ')})\n`;
    const tell = `acks, retries, manager = out._sender._acks, ${INT32_MAX}, out._txn_manager`;
    expectAgreement('aiokafka', lines, around, askPython(pythonOf('aiokafka'), tell));
  });

  test('know its keywords', () => {
    const classes = '(aiokafka.AIOKafkaProducer, aiokafka.AIOKafkaConsumer)';
    const lists = `[sorted(inspect.getfullargspec(each.__init__).kwonlyargs) for each in ${classes}]`;
    expect(keywordsOf('aiokafka', 'aiokafka', lists)).toEqual(sorted('aiokafka'));
  });
});
