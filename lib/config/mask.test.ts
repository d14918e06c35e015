import { expect, test } from 'vitest';
import { MASK, maskSecrets } from './mask';

// `§` marks the ends of what must go.
test.each([
  'DB_PASSWORD_PROD=§hunter2§',
  'db.pw=§hunter2§',
  'app.signing-key=§hunter2§',
  'url=amqp://pay:§hunter2§@mq:5672/a',
  'url=postgres://pay:§hun/t@er#2§@db/a',
  'url=https://pay@bank.example:§hunter2§@git.example/a',
  'proxy=pay:§hunter2§@proxy.example:8080',
  'url=https://§0123456789abcdef§@errors.example/1',
  'url=jdbc:§oracle:thin:pay/hunter2§@db:1521/a',
  'url=https://files.example/a?sv=1&sig=§abc%3D§&x=1',
  'foo=§q7Zr2LxP0vNw8KbT5yHd3Jm§',
  'foo: "§9f86d081884c7d659a2feaa0c55ad015§"',
  'foo=§dGhpcyBpcyBub3QgYSByZWFsIGtleQ§==',
  'foo=-----BEGIN PRIVATE KEY-----§AbCd§-----END PRIVATE KEY-----',
  'foo: |\n  -----BEGIN RSA PRIVATE KEY-----\n  §Proc-Type: 4,ENCRYPTED§\n\n  §AbCd§\n  -----END RSA PRIVATE KEY-----',
  '-----BEGIN PGP PRIVATE KEY BLOCK-----\n§AbCd§\n-----END PGP PRIVATE KEY BLOCK-----',
])('the secret goes from %j', (marked) => {
  expect(maskSecrets(marked.replaceAll('§', ''))).toBe(marked.replace(/§[^§]*§/g, MASK));
});

test.each([
  'bootstrap.servers=SASL_SSL://b-1.pay.example:9096,SASL_SSL://b-2.pay.example:9096',
  'url=https://registry.example:8081/users/@me',
  'image: kafka:4.1@sha256:abc',
  'transactional.id=PaymentsOutboxV2Publisher-eu-1',
  'value.serializer=com.example.Base64ToS3ObjectSerializer',
  'mp.messaging.outgoing.password-reset.acks=1',
  'SPRING_KAFKA_PRODUCER_V2_TRANSACTION_ID_PREFIX=pay-',
  'Kafka__S3Producer__EnableIdempotence=true',
])('%j stays as it is', (text) => expect(maskSecrets(text)).toBe(text));

test('JSON stays valid where a secret is a number', () => {
  expect(JSON.parse(maskSecrets('{ "Password": 1234, "Acks": 1 }'))).toEqual({ Password: MASK, Acks: 1 });
});
