// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are placeholders of Spring's.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeFiles } from '@/lib/features/config/judged';
import { hiddenText } from '@/lib/features/config/privacy/hidden-text';
import { MASK } from '@/lib/features/config/privacy/stencil';
import { withoutMessage } from '@/lib/features/config/privacy/without-message';
import { check } from '../support/check-command';
import { SAMPLES } from '../support/planting';

const path = (name) => `tests/fixtures/configs/secrets/${name}`;
const view = (name, discreet) => hiddenText(readFileSync(path(name), 'utf8'), name, discreet);
const short = (text) => text.replaceAll(MASK, '•');

test('passwords.yml keeps its keys, and of its values only acks', () => {
  expect(short(view('passwords.yml'))).toBe(`spring:
  kafka:
    producer:
      acks: 1
    ssl:
      key-store-password: "•"
  datasource:
    url: •
  flyway:
    url: •
app:
  password-uat: •
  password_admin: •
  passwords:
    admin: •
  credentials:
    admin: •
  #•
jwt:
  key: •
encrypt:
  key: •
`);
});

test.each([
  ['password-in-report.yml', /acks: all.*ssl\.key\.password: \\?"••••••/, /ummer/],
  ['secret-in-diff.json', /Acks\\?":\\?"All/, /Sommer|hunter|phrase|9092/],
])('a secret on the line that the fix of %s changes is not printed', async (name, changed, secret) => {
  for (const flags of [[], ['--json']]) {
    const { stdout } = await check(path(name), ...flags);
    expect(stdout).toMatch(changed);
    expect(stdout).not.toMatch(secret);
  }
});

test.each(['present-hosts.yml', 'txn.yml'])('no host of %s shows, on a projector or off it', async (name) => {
  const { stdout } = await check(path(name), '--json');
  expect(view(name, true) + view(name, false) + stdout).not.toMatch(/example|01/i);
});

// `§` marks the ends of what must go. All else must stay.
test.each([
  ['a.yml', 'password: §*x§\nacks: 1'],
  ['a.yml', 'password: §&x§\nacks: 1'],
  ['a.yml', 'password: §{noop}x§\nacks: 1'],
  ['a.yml', 'password: §${my.thing}§\nmy:\n  thing: §hunter2§\n'],
  ['a.yml', 'password: §>-§\n  §hunter: two§\nacks: 1\n\t§oops§'],
  ['a.yml', 'url: §"first§\n§second: x"§\nacks: 1\n§]]x§'],
  ['a.yml', 'pin: §1234§\naccount: §12345678§\nworkers: 4\nbatch-size: 65536\nsecret:\n  enabled: §true§'],
  ['a.yml', 'tokens:\n  §hunter2§: §alice§'],
  ['a.yml', 'pools:\n  db.§nordbank.example§: 5\n  §10.1.2.3§: 5'],
  ['a.yml', 'env:\n  - name: DB_PASSWORD\n    value: §123§\n  - name: KAFKA_ACKS\n    value: "1"'],
  ['a.yml', 'kind: §Secret§\nstringData:\n  login: §123§'],
  ['a.yml', 'acks: ${ACKS:§hunter2§}\nretries: ${RETRIES:3}'],
  ['', '§! hunter2§: §x§\nacks: 1'],
  ['a.properties', 'password=§hunter #2§\nacks=all # §why§'],
  ['a.properties', 'password: §first\\§\n§second: x§\nacks=1'],
  ['a.properties', 'servers=§a:9092,§\n§nordbank:9092§\n§hunter2§\n§aHVudGVy==§'],
  ['a.properties', 'acks=alll\nretries=§hunter2§\ntransactional.id=pay-1'],
  ['', 'password = §hunter(2)§\nname = §pay(eu)§'],
  ['a.sh', 'SPRING_PROFILES_ACTIVE=prod,eu §run db.nordbank.example§'],
  ['a.log', '§payapp01§: acks = 1'],
  ['.env', 'KEY=§"-----BEGIN§\n§abc=def§\n§END-----"§\nKAFKA_ACKS=1'],
  ['a.conf', '§/* old§\n§hunter = 2§\n§*/§\nacks = 1'],
  ['a.json', '{ "Password": §1234§, "Acks": 1 } // §old§'],
  ['a.json', '{\n  "url": "§hunter2§",\n  "acks": 1\n'],
  ['a.log', '§08:00 INFO nordbank=1 transactionId=4711§\n\tacks = -1\n\tclient.id = §pay§'],
  ['a.md', '§Log in as hunter2: it works.§\n```yaml\nacks: 1\nurl: §x§\n```'],
  ['a.py', 'key = §"""hunter = 2§\n§two()"""§\nacks = 1'],
  ['a.java', 'login("§admin§", "§kafka§"); /* §a§\n§hunter(2)§ */'],
  ['a.js', 'send(`§${a ?§ `§hunter§()`§}§`)'],
  ['a.js', 'this.#§a = `§\n§hunter§: §two§\n§`§'],
])('%s: %j', (name, marked) => {
  const expected = marked.replace(/§[^§]*§/g, '•');
  expect(short(hiddenText(marked.replaceAll('§', ''), name))).toBe(expected);
});

test('for an audience, ids and the names in keys are hidden too', () => {
  const text =
    'mp.messaging.outgoing.payouts.acks=all\nmp.messaging.outgoing.payouts.transactional.id=nordbank-1\n';
  const shown = (discreet) =>
    hiddenText(text, '', discreet) +
    JSON.stringify(judgeFiles([{ name: '', text }], {}, undefined, discreet).check);
  expect(shown(false)).toMatch(/"name":"payouts".*"value":"nordbank-1"/);
  expect(shown(true)).toContain(`mp.messaging.outgoing.${MASK}.acks=all`);
  expect(shown(true)).not.toMatch(/payouts|nordbank/);
});

test.each(['acks', 'transaction-id-prefix', 'properties.enable.idempotence'])(
  'a placeholder in %s does not fetch another key’s value into the result',
  (key) => {
    for (const secret of ['hunter2', '$hunter2', 'hunter2.example.nl', '<hunter2>']) {
      const text = `db.password=${secret}\nspring.kafka.producer.${key}=\${db.password}\n`;
      const { check, variables } = judgeFiles([{ name: '', text }], {}, undefined, false);
      expect(check.producers).toHaveLength(1);
      expect(JSON.stringify([check, variables.map(({ label }) => label)])).not.toContain('hunter');
    }
  },
);

test('a side effect names the settings that change', () => {
  const text = 'spring.kafka.producer.acks=1\n#---\nspring.config.activate.on-profile=prod\n';
  const [{ fix }] = judgeFiles([{ name: '', text }], {}, undefined, true).proofs;
  expect(fix.sideEffects).toMatchObject([
    { key: 'prod', detail: expect.stringMatching(/^acks=all, [\w.]+=true$/) },
  ]);
});

test('a bug’s message, which may quote the file, is dropped, and its place kept', () => {
  const { stack } = withoutMessage(new SyntaxError('Invalid pattern:\n    at hunter2'));
  expect(stack).toMatch(/^acklab failed with a SyntaxError\n +at .*secrets.test.ts/);
  expect(stack).not.toContain('hunter2');
});

test('whatever is cut from a sample, its view has the same lines', () => {
  const cuts = fc.tuple(fc.constantFrom(...SAMPLES), fc.nat(), fc.nat(40), fc.boolean());
  const property = fc.property(cuts, ([{ name, text }, from, length, isNamed]) => {
    const cut = text.slice(0, from % text.length) + text.slice((from % text.length) + length);
    const blanks = (lines) => lines.split(/\r\n?|\n/).map((line) => /^[ \t]*$/.test(line));
    expect(blanks(hiddenText(cut, isNamed ? name : ''))).toEqual(blanks(cut));
  });
  fc.assert(property, { numRuns: 1000, seed: 1 });
});

test.each([' ', '\n', 'a', 'a.', 'a: ', 'a=', '"', '[', '{"a":', '- ', '```\n', '/* ', '${', '\\'])(
  '200 kB of %j is hidden without a stall',
  (unit) => {
    const text = `x${unit.repeat(200_000 / unit.length)}`;
    for (const name of ['', 'a.java'])
      expect(hiddenText(text, name).split('\n').length).toBe(text.split('\n').length);
  },
);
