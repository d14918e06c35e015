// The keys are the public codes of Check's remarks.

import * as clients from './check-clients';
import * as consumers from './check-consumers';
import * as frameworks from './check-frameworks';

/** Why a client does not start. */
export const refusals = {
  ...clients.refusals,
  ...consumers.refusals,
  ...frameworks.refusals,
  badValue: 'The client does not accept “{detail}” for {key}.',
  trailingComment: 'The comment is part of the value, so {key} is “{detail}”. It needs a line of its own.',
  idempotenceNeedsAcks: 'Idempotence and transactions need acks=all, but acks is {detail}.',
  idempotenceNeedsRetries: 'Idempotence and transactions need retries above 0.',
  tooManyInFlight:
    '{key} is {detail}, but idempotence allows at most 5. From Java client 4.0 on, only enable.idempotence=false lifts that.',
  transactionNeedsIdempotence: 'A transactional.id needs idempotence, but enable.idempotence is false.',
  deliveryTimeoutTooShort: '{key} must be at least {detail}, the sum of linger.ms and request.timeout.ms.',
  deliveryTimeoutBelowLinger: '{key} must be above linger.ms, which is {detail}.',
  deliveryTimeoutAboveTransaction: '{key} may not exceed transaction.timeout.ms, which is {detail}.',
  removedValue: 'Kafka Streams 4.0 removed {key}={detail}.',
  transactionNeedsExactlyOnce:
    'Kafka Streams begins no transaction while {key} is at_least_once, so a producer with a transactional.id cannot send.',
  transactionNeedsWorker:
    'Kafka Connect begins no transaction without its exactly-once support, so a producer with a transactional.id cannot send.',
  commitIntervalAboveTransaction:
    'With exactly-once, {key} may not exceed producer.transaction.timeout.ms, which is {detail}.',
  socketTimeoutAboveTransaction: '{key} may be at most 100 above transaction.timeout.ms, which is {detail}.',
  idempotenceNeedsValue: 'Idempotence and transactions need {key}={detail}.',
  needsIdempotence: '{key} needs enable.idempotence=true.',
  backoffCapTooLow: '{key} must be at least reconnect.backoff.ms, which is {detail}.',
  badOtherValue: 'The client does not accept the value of {key}.',
  acksNotText: 'The Java client takes acks as a string only, and this is a number.',
  notASerializer: '{key} names a deserializer, so the producer cannot be built.',
  unknownProperty: 'librdkafka does not know {key}, and stops at an unknown key.',
  misplacedProfileKey:
    'Spring Boot does not start with {key} in a file or document that is itself switched on or off.',
  manualAckWithAutoCommit: 'The listener container does not start: a manual ack-mode needs {key}=false.',
} as const;

/** Why a key does nothing. */
export const ignored = {
  ...frameworks.ignored,
  notRead: '{key} never reaches the client. The key that does is {detail}.',
  otherClient: '{key} is librdkafka’s name. This client reads {detail}.',
  topicSetting: '{key} belongs on the topic or the broker. A producer ignores it.',
  overridden: '{key} is overridden by line {detail}.',
  forced: '{key} is overruled: the framework sets it itself ({detail}).',
  behindBom:
    '{key} follows a byte order mark, which Java reads as part of the key. Save the file without one.',
  standalone: '{key} does nothing in a standalone worker.',
  noTransaction: '{key} covers only sends on a transaction(), and this file begins none.',
} as const;

/** What holds beside the verdict. */
export const notes = {
  ...clients.notes,
  ...consumers.notes,
  ...frameworks.notes,
  idempotenceSilentlyOff: '{key}={detail} silently switches off the idempotence that Java has by default.',
  idempotenceBug: 'In {detail}, a bug leaves the default idempotence off.',
  frameworkAcks: 'This framework sets acks=1 unless told otherwise, whatever Kafka’s default.',
  frameworkIdempotenceOff: 'Kafka Connect switches idempotence off unless told otherwise.',
  canReorder: 'With several requests in flight and no idempotence, a retry can also change the order.',
  librdkafkaIdempotence:
    'In librdkafka, a message that outlasts delivery.timeout.ms begins a new epoch. Others that wait for their retry can then be stored twice.',
  kafkajsIdempotence:
    'In KafkaJS, idempotence holds only if each send() is awaited, goes to one fixed partition, and a new producer follows any error.',
  matchedByEnding:
    'These are the application’s own keys. It is assumed that its code passes them on, also those that a fix adds, and sets no others.',
  transactionNeedsCode: 'The code must send inside transactions, each instance with an id of its own.',
  workerMustAgree:
    'The connector is accepted only if it supports this and the workers have exactly.once.source.support=enabled.',
  frameworkResends: 'The connector may send a failed message anew; idempotence does not cover that.',
  needsDistributedMode: 'This worker is standalone. Transactions need one in distributed mode.',
  endpointOverrides: 'A route’s endpoint can override each of these options.',
  'skips-failed-records':
    '{detail, select, poll {When a listener throws, its record and the rest of that poll are skipped} streams {A record that cannot be read or processed is logged and skipped} first {A record is acknowledged and skipped when its handler fails} other {A record is skipped after {detail} failed attempts}}, unless the code handles that itself.',
  oldProfileStyle:
    '{key} is the old way to name a document’s profile, which Spring Boot 3 refuses. Check the client’s version too: before 3.0 it is not idempotent by default.',
  noCloudPlatform:
    'It is assumed that the application runs on no cloud platform. {key} names one, which can be chosen.',
  importsEnvironment: '{key} loads variables or secrets. It is assumed that they change no delivery setting.',
  noTransactionManager:
    '{key} makes the producer transactional, but gives listeners no transaction manager. That needs transaction-id-prefix. A KafkaTemplate throws at a send outside a transaction.',
  sendsOutsideTransactions: 'With {key}, a send outside a transaction goes through, and is only idempotent.',
  releaseDecidesCommit: 'Spring Cloud Stream applies spring.kafka.listener.ack-mode only from {detail} on.',
} as const;

/** Why there is no verdict. */
export const undecided = {
  ...clients.undecided,
  ...consumers.undecided,
  ...frameworks.undecided,
  frameworkVersion: 'The answer depends on the release of the framework, which the file does not give.',
  branch: 'A branch or another function decides whether {key} is set, and code is not run.',
  otherCode: 'Code that is not followed can add to these settings or change them.',
  codeTooLong: 'The code is too long to follow. Check the part that builds the client.',
  notModelled: 'The rules and defaults of {detail} are not modelled.',
  formatNotRead: 'The file sets up a Kafka client in {detail}, a format that is not read.',
  notRecognised: 'The file names a Kafka client, but no settings that apply to it were recognised.',
  settingsElsewhere: 'A Kafka client is used here, but its settings come from elsewhere.',
  onlyAddress:
    'The file gives the brokers’ address. Whether the application produces, and how, is in its code.',
  whichClient:
    'These are the application’s own keys, and they give different guarantees with different clients. Choose the client.',
  ownKey: 'No modelled client has the key {key}, so the code decides what it means.',
  foreignKey: 'librdkafka does not know {key}, and stops unless the application takes that key out.',
  logCutShort: 'The block is cut short: it lacks acks or enable.idempotence.',
  logWithoutVersion:
    'Only older clients print these values, and they differ in what follows. Give the client’s version.',
  logHidesIdempotence:
    '{detail} prints enable.idempotence = true even where a bug leaves it off. This is at least once, unless the application sets the key itself.',
  openProfile: '{key} takes the profile from {detail}. Choose a profile, or give that a value.',
  otherProfile: 'Only a profile or cloud platform that is not active has Kafka settings. Choose it.',
  malformedProfiles: '{key} is not a well-formed profile expression. To mix & and |, it needs brackets.',
  disputedProfileKey:
    '{key} stands in a document that is itself switched on or off. Some releases of Spring Boot refuse that; others always apply it.',
  misplacedSinceBoot24:
    'From 2.4 on, Spring Boot does not start with {key} in a profile’s own file or document. Earlier releases do.',
  orderSinceBoot24:
    'Spring Boot 2.4 changed which profile’s settings win, and {key} works before and after that.',
  unseenConfig:
    '{key} loads more settings, which can override these. To judge the file without them, set spring.config.import to nothing.',
  whichBinder: 'The file does not settle that the Kafka binder, or which one, serves this binding.',
  ownTransactionManager: '{key} names a bean, which brings its own producer settings.',
} as const;

/** What a fix changes besides its producer. */
export const sideEffects = {
  changesProfile: 'It also changes the profile {key}: {detail}.',
  changesClient: 'It also changes {key}: {detail}.',
  changesUnnamedClient: 'It also changes another client of the application: {detail}.',
} as const;

export const remarks = {
  ...refusals,
  ...ignored,
  ...notes,
  ...undecided,
  ...sideEffects,
  missing: '{key} takes its value from {detail}.',
  quotedValue: 'The quotes are part of the value, so {key} is {detail}. It needs to stand without them.',
} as const;
