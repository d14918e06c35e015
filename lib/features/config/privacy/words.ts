import { REAL_KEYS } from '../clients/keys';

/** A key's words, in any of its spellings: `max-in-flight`, `maxInFlight`, `MAX_IN_FLIGHT`. */
export function wordsOf(key: string): string[] {
  return (key.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\0-\x7f]+/g) ?? []).map((word) => word.toLowerCase());
}

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** What a long number may be the amount of. */
const MEASURES = `age attempts backoff batch bytes capacity concurrency count delay duration factor interval kbytes length
  limit linger max memory messages millis min ms partitions period port rate records replicas seconds size threads
  time timeout ttl`;

const KAFKA = `abort ack acked acknowledge acknowledgment acks adaptive admin algorithm all allow api assignment at async auto
  availability backpressure block bootstrap broker brokers buffer buffering builtin ca callback certificate chain
  check cipher classic cleanup client clients cluster codec commit committed compact compression connect connection
  connections connector consume consumer consumers converter copy crcs create creation dead delivery deserializer
  dlq dns dr early election endpoint endpoints eos errors exactly exclude expiration expiry failure fetch flight flush
  gapless group guarantee handler header headers heartbeat id idempotence idempotency idempotent identification idle
  ignore in incoming inflight initial instance insync interceptor isolation jaas jitter jmx kafka keepalive kerberos
  key keys keystore leader least letter level list listener listeners location log login lookup main manager mechanism
  mechanisms message metadata metric metrics mirror mode nagle num oauthbearer offset offsets once outgoing override
  partition partitioner partitioning pem per plugin policy poll prefix principal probe processing produce producer
  producers protocol protocols provider providers push queue queued queuing rack read rebootstrap receive reconnect
  record recording recovery refresh registry relogin renew replica replication reporter reporters request requests
  required reset restore retention retries retry sample samples sasl schema scope secure security send sender serde
  serialization serializer server servers session sink socket source ssl standalone standby state statistics sticky
  storage store strategy stream streaming streams subscribe suites support sync task tasks telemetry ticket tls tolerance topic
  topics transaction transactional transactions transforms trigger truststore trustmanager keymanager unclean
  uncommitted value values version wait window worker write`;

const FRAMEWORKS = `activate active aiokafka akka alpakka annotations app application args beam binder binders binding checkpointing checkpoints deliver mirrors transport
  bindings boot camel cassandra contact points mail mongodb mysql postgres redis ldap smtp sftp
 channel chart cloud command component compose config configs configuration confluent container
  containers content context credentials data database datasource db debezium default defaults definition depends deploy
  deployment destination dev dir disable docker dotnet driver enable enabled entrypoint env environment extra field file first
  flink flyway format framework franz from function global health history hocon host hostname hosts http image import include
  java job jpa json kafkajs kind kubernetes labels librdkafka lifecycle logger logging main management map messaging
  micronaut mp name names namespace nest on options opts out output input pass passphrase password path pekko perf platform
  ports prod profile profiles properties property props quarkus rdkafka reactive reactor ref repository resources target
  restart sarama secret secrets selector service services settings smallrye spark spec spring strimzi template test
  token toml trust type uri url user username vars vertx volumes xml yaml yml`;

/** The words of the Go clients' fields, options and constants. */
const GO_CLIENTS = `completion greedy kgo last local marks net newest oldest one open reader response
  start successes writer`;

const CODE = `abstract add and apache array as await base bean bool boolean build builder by byte case catch class classes close
  common const def defer do else err error export exports extends factory false final finally for fun func get go hash
  if implements info int integer interface is let long module new nil no none not null object of or org package private
  protected public put require return run self set static string struct system the this throw throws to true try
  undefined use using util val var void when while with without`;

const CLIENT_KEYS = new Set(REAL_KEYS);
const MEASURE_WORDS = setOf(MEASURES);
const KNOWN_WORDS = setOf([MEASURES, KAFKA, FRAMEWORKS, GO_CLIENTS, CODE].join(' '));

/** A client's own key, or made only of words that any configuration has, so it tells nothing about this one. */
export function isCommon(name: string): boolean {
  if (CLIENT_KEYS.has(name) || /^(V\d(_\d\d?){3}|AllISRAcks)$/.test(name)) return true;
  const words = wordsOf(name);
  return (
    words.some((word) => KNOWN_WORDS.has(word)) &&
    words.every((word) => KNOWN_WORDS.has(word) || /^(\d|v)$/.test(word))
  );
}

export function isMeasure(key: string): boolean {
  return wordsOf(key).some((word) => MEASURE_WORDS.has(word));
}

/** Text is hidden under any key. This only takes numbers and switches away too, so it may be wide. */
export function isSecret(key: string): boolean {
  return (
    /pass|pwd|psw|secret|token|cred|kennwort|geheim|jaas|private/i.test(key) ||
    wordsOf(key).some((word) => /^(pw|pins?|[a-z]*keys?|salt|seed|auth\w*|codes?|otp|tan|cv[cv])$/.test(word))
  );
}
