import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkReport } from '@/components/panels/report/check-report';
import { parseScenario } from '@/lib/core/scenario/parse';
import { judgeFiles } from '@/lib/features/config/judged';
import { whyUntried } from '@/lib/features/explore/faults';
import { cellScenario } from '@/lib/features/matrix/columns';
import { outcomeOf } from '@/lib/features/matrix/outcome';
import { cellWords } from '@/lib/features/matrix/wording';
import { scriptFor } from '@/lib/features/present/script';
import { headlineOf, wayOf } from '@/lib/features/present/way';
import { balanceText, rowsOf } from '@/lib/features/present/wording';
import { translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { CONFIGS, choicesIn } from './support/configs';

const t = translatorFor('en');
const judgedFrom = (text, choice = undefined, { fileName = '', ...options } = {}) =>
  judgeFiles([{ name: fileName, text }], options, choice, true);
const run = (scenario) => runnerOn(embeddedCluster())(scenario, new AbortController().signal);

test('every sample configuration that a client accepts gives a presentation of valid runs', () => {
  let presented = 0;
  for (const { file, text, options } of CONFIGS) {
    for (const [index, producer] of judgedFrom(text, undefined, options).check.producers.entries()) {
      const script = scriptFor(judgedFrom(text, { role: 'producer', index }, options));
      expect(Boolean(script), file).toBe(producer.effective !== null);
      if (!script) continue;
      presented++;
      expect(script.setUps.fixed.producer['enable.idempotence'], file).toBe(true);
      const scenarios = Object.values(script.runs).flatMap((runs) => runs ?? []);
      const applicable = scenarios.filter((run) => !run.faults.some((fault) => whyUntried(fault, run, true)));
      for (const scenario of applicable) expect(() => parseScenario(scenario), file).not.toThrow();
    }
  }
  expect(presented).toBeGreaterThan(20);
});

test('every sample of a whole service gives a presentation for each of its clients', () => {
  const folder = 'tests/fixtures/configs/whole';
  const { files } = JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8'));
  for (const { file, args, producers, consumers } of files) {
    const text = readFileSync(`${folder}/${file}`, 'utf8');
    for (const [index, { guarantee }] of [...producers, ...consumers].entries()) {
      const choice = choicesIn({ producers, consumers })[index];
      const script = scriptFor(judgedFrom(text, choice, { fileName: file, client: args[1] }));
      expect(script?.hasProducer, file).toBe(guarantee === 'refused' ? undefined : producers.length > 0);
      for (const scenario of script?.runs.consumer.concat(script.runs.unique, Object.values(script.setUps)) ??
        [])
        expect(() => parseScenario(scenario), file).not.toThrow();
    }
  }
});

test('min.insync.replicas=3 is run as written, and the fix does not lower it', () => {
  const text =
    'spring.kafka.producer.acks: 1\napp.topic:\n  replication-factor: 3\n  min-insync-replicas: 3\n';
  const { runs, elsewhere } = scriptFor(judgedFrom(text));
  const minimums = Object.values(runs).flatMap((scenarios) =>
    scenarios.map(({ topic }) => topic['min.insync.replicas']),
  );
  expect(new Set(minimums)).toEqual(new Set([3]));
  expect(elsewhere).toEqual([]);
});

async function cellOf(file, setUp, column) {
  const text = readFileSync(`tests/fixtures/configs/secrets/${file}`, 'utf8');
  const { setUps } = scriptFor(judgedFrom(text));
  const judged = await run(cellScenario(setUps[setUp], column));
  const { counted, note } = cellWords(t, {
    state: 'judged',
    judged,
    outcome: outcomeOf(judged),
  });
  return `${counted}, ${note}`;
}

test('the matrix agrees with the verdict and with the ledger', async () => {
  expect(await cellOf('retries0.yml', 'configured', 'request-lost')).toBe('1 failed, sender is told');
  expect(await cellOf('txn.yml', 'unique', 'crash-after-commit')).toBe('5 duplicated, but booked once');
});

const SAFE_PRODUCER =
  'mp.messaging.outgoing.pay.acks=all\nmp.messaging.outgoing.pay.enable.idempotence=true\n';
const LOSING =
  'mp.messaging.incoming.book.connector=smallrye-kafka\nmp.messaging.incoming.book.enable.auto.commit=true\n';
const LIBRDKAFKA = 'group.id=ledger\nauto.offset.reset=earliest\nqueued.min.messages=10\n';
const CAREFUL = `${LIBRDKAFKA}enable.auto.offset.store=false\n`;

test.each([
  ['acks=1', 'lost+duplicated unseen unseen lost+unseen'],
  [SAFE_PRODUCER, 'deduplicated unseen unseen unseen'],
  [`${SAFE_PRODUCER}app.topic.min-insync-replicas=2`, 'deduplicated stored unseen unseen'],
  [`${SAFE_PRODUCER}app.topic.min-insync-replicas=1`, 'deduplicated lost unseen lost+unseen'],
  [SAFE_PRODUCER + LOSING, 'deduplicated unseen lost lost+duplicated'],
  [LIBRDKAFKA, 'unseen unseen lost lost+duplicated'],
  [CAREFUL, 'unseen unseen duplicated duplicated+unseen'],
  ['spring.kafka.consumer.group-id=a', 'unseen unseen duplicated lost+duplicated'],
  ['acks=$ACKS', 'unknown unseen unseen unseen'],
])('the way of a transfer under %j is %s', (text, marks) => {
  const judged = judgedFrom(text);
  const stops = wayOf(t, judged);
  expect(stops.map((stop) => stop.marks.join('+')).join(' ')).toBe(marks);
  const html = checkReport({ judged, options: {}, discreet: false, views: new Map() }, 'en', []);
  for (const { part, word } of stops)
    expect(html).toMatch(new RegExp(`data-chapter="${part}".*?: ${word}</h2>`));
});

test('a safe producer does not speak for a consumer that loses', () => {
  const judged = judgedFrom(SAFE_PRODUCER + LOSING);
  expect(headlineOf(t, judged)).toEqual({ title: 'A crash can skip a transfer for good', mark: 'lost' });
  expect(wayOf(t, judged)[2].settings).toMatchObject([{ name: 'enable.auto.commit', line: 4 }]);
});

test.each([
  [
    SAFE_PRODUCER + LOSING,
    'paste verdict guess leader fix price consumer commit unique matrix page',
    /missing.*too much.*10 booked$/,
  ],
  [LIBRDKAFKA, 'paste verdict guess consumer commit unique matrix page', /9 booked.*11 booked.*10 booked$/],
  [CAREFUL, 'paste verdict guess consumer unique matrix page', /^[^;]*11 booked[^;]*;[^;]*10 booked$/],
])('under %j the file’s own consumer crashes, and is cured', async (text, steps, balances) => {
  const script = scriptFor(judgedFrom(text));
  expect(script.steps.join(' ')).toBe(steps);
  const { consumer, commit = [], unique } = script.runs;
  const runs = await Promise.all([...consumer, ...commit.slice(1), ...unique].map(run));
  expect(runs.map((judged) => balanceText(t, judged)).join(';')).toMatch(balances);
  const outcomes = await Promise.all(
    script.columns.map(
      async (column) => outcomeOf(await run(cellScenario(script.setUps.unique, column))).kind,
    ),
  );
  expect(outcomes).not.toContain('broken');
  const configured = await run(cellScenario(script.setUps.configured, 'consumer-crash'));
  expect(balanceText(t, configured)).toContain(commit.length > 0 ? 'missing' : 'too much');
});

test('the rows that a presentation hands to What-if name the client that they stand for', () => {
  const rows = rowsOf(t, scriptFor(judgedFrom('spring.kafka.producer.acks=1\n')));
  expect(rows.map(({ standsFor }) => standsFor)).toEqual(['java', 'java', 'java']);
});
