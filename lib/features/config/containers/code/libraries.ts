import type { ClientName } from '../../types';
import type { RoleSigns } from '../sightings';
import type { Language } from './syntax/tree';

export interface Library extends Partial<RoleSigns> {
  name: string;
  client: ClientName;
  /** An import, or a name that only it has. */
  sign: RegExp;
  /** Its settings are read and judged. The others have defaults of their own, or set their client's. */
  isRead?: true;
  /** Its settings are fields, options or keywords in this language. */
  language?: Language;
}

/** How most libraries name their clients. */
export const IN_CODE: RoleSigns = {
  producer:
    /\b\w*Kafka(Producer|Template|Sink|Sender|Bolt|Writer|Streams\b)\w*|\b(I|[Nn]ew(Sync|Async)?|Sync|Async|Future|Base|Threaded|Serializing|Avro|HighLevel|Simple|Add|[cC]reate)?Producer(Builder|Settings|Factory|Record|Message|FromClient)?(?=\s*[<([{.:,;)=]|\s*$)|\b\w*_?producer\s*\(|[pP]roducer\.send(Batch)?\(|@KafkaClient\b|\bStreamsBuilder\b|RD_KAFKA_PRODUCER|rd_kafka_produce|\b[pP]roduce(_sync|Sync|Async)?\(/m,
  consumer:
    /\b\w*Kafka(Consumer|Listener|Source|Receiver|Spout|Reader|MessageListener|Streams\b)\w*|\b(I|[Nn]ew|Stream|Base|Deserializing|Avro|Simple|Add|Partition|[cC]reate)?Consumer(Builder|Settings|Factory|Records?|Message|Group\w*|FromClient)?(?=\s*[([{.:,;)=]|<[^>]*&|\s*$)|\b\w*_?consumer\s*\(|\bStreamsBuilder\b|RD_KAFKA_CONSUMER|rd_kafka_consume/m,
};

const SPARK = {
  producer: /\.write(Stream)?\b(?=(?:(?!\.read)[\s\S]){0,600}?\.format\(.kafka)|KafkaProducer/,
  consumer:
    /\.read(Stream)?\b(?=(?:(?!\.write)[\s\S]){0,600}?\.format\(.kafka)|KafkaUtils\.create|KafkaConsumer/,
};

/** A framework comes before the client that it wraps. */
const LIBRARIES: Library[] = [
  {
    name: 'Apache Flink',
    client: 'java',
    sign: /\b(org\.apache\.|py)flink\b|\bFlinkKafka|\bDeliveryGuarantee\.|\bKafkaSink\s*\.\s*(<|builder)/,
  },
  { name: 'Apache Spark', client: 'java', sign: /\b(org\.apache\.|py)spark\b|\.format\(.kafka.\)/, ...SPARK },
  {
    name: 'Apache Beam',
    client: 'java',
    sign: /\bapache[._]beam\b/,
    producer: /KafkaIO\.\S*write|WriteToKafka/,
    consumer: /KafkaIO\.\S*read|ReadFromKafka/,
  },
  {
    name: 'Apache Camel',
    client: 'java',
    sign: /\borg\.apache\.camel\b/,
    producer: /\.toD?\(\s*"?kafka/,
    consumer: /\bfrom\(\s*"?kafka/,
  },
  { name: 'Apache Storm', client: 'java', sign: /\b(apache|backtype)\.storm\b/ },
  { name: 'Alpakka', client: 'java', sign: /\b(akka|pekko)\.kafka\b/ },
  { name: 'ZIO Kafka, FS2 Kafka or Monix', client: 'java', sign: /\b(zio|fs2|monix)\.kafka\b/ },
  {
    name: 'SmallRye',
    client: 'java',
    sign: /\breactive\.messaging\b/,
    producer: /@Outgoing|Emitter<|KafkaTransactions|KafkaProducer/,
    consumer: /@Incoming|KafkaConsumer/,
  },
  {
    name: 'kafka.producer.Producer',
    client: 'other',
    sign: /import kafka\.(javaapi|producer|consumer)\b|"serializer\.class"/,
    producer: /\bProducer(Config)?\s*[<([]/,
    consumer: /Consumer(Connector|Config)\b|SimpleConsumer/,
  },
  {
    name: 'Sarama',
    client: 'sarama',
    language: 'go',
    sign: /\/sarama\b|\bsarama\.[A-Z]/,
    producer: /\b(New)?(Sync|Async)Producer|\bProducerMessage|\.Producer\.(RequiredAcks|Idempotent|Retry)/,
  },
  {
    name: 'kafka-go',
    client: 'kafka-go',
    language: 'go',
    sign: /segmentio\/kafka-go|\bkafka\.(Writer|(Writer|Reader)Config)\s*\{/,
    producer: /\.(New)?Writer(Config)?\s*[({]|\*kafka\w*\.Writer|WriteMessages/,
    consumer:
      /\.NewReader\(kafka|\.ReaderConfig|\*kafka\w*\.Reader|(Read|Fetch)Message\(|\.ReadBatch\(|NewConsumerGroup/,
  },
  {
    name: 'franz-go',
    client: 'franz-go',
    language: 'go',
    sign: /twmb\/franz-go|\bkgo\.[A-Z]/,
    producer: /\.(Try)?Produce(Sync)?\(|kgo\.(RequiredAcks|DefaultProduceTopic|TransactionalID|Producer)/,
    consumer: /\.Poll(Fetches|Records)\(|kgo\.Consume/,
  },
  {
    name: 'Watermill or Goka',
    client: 'other',
    sign: /watermill-kafka|lovoo\/goka/,
    producer: /NewPublisher|NewEmitter|goka\.Output/,
    consumer: /NewSubscriber|NewProcessor/,
  },
  {
    name: 'Faust, FastStream or Quix Streams',
    client: 'other',
    sign: /(from|import) (faust|faststream[\w.]*|quixstreams)\b/,
    producer: /\.(send|publish|publisher|to_topic|get_producer)\(/,
    consumer: /\.(agent|subscriber|dataframe|get_consumer)\(/,
  },
  { name: 'aiokafka', client: 'aiokafka', language: 'python', sign: /\baiokafka\b|\bAIOKafka/ },
  { name: 'PyKafka', client: 'other', sign: /\bpykafka\b/ },
  {
    name: 'kafka-python',
    client: 'kafka-python',
    language: 'python',
    sign: /^[ \t]*(from kafka(\.\w+)* import|import kafka( as \w+)?\s*$)|\bKafka(Producer|Consumer)\([^)]*bootstrap_servers\s*=/m,
  },
  {
    name: 'KafkaFlow, MassTransit, Silverback or Streamiz',
    client: 'librdkafka',
    sign: /using (KafkaFlow|MassTransit|Silverback|Streamiz)\b/,
  },
  {
    name: 'node-rdkafka',
    client: 'librdkafka',
    sign: /node-rdkafka|\bnew Kafka\.\w*(Producer|Consumer)\(|@confluentinc\/kafka-javascript/,
  },
  {
    name: 'kafka-node or @platformatic/kafka',
    client: 'other',
    sign: /["'](kafka-node|no-kafka|@platformatic\/kafka|@upstash\/kafka)["']/,
  },
  {
    name: 'a Ruby client',
    client: 'other',
    sign: /require ["'](ruby-|rd)?kafka|\bKafka\.new\b|Karafka|WaterDrop|Rdkafka::|Racecar/,
    producer: /\.(async_)?producer\b|deliver_message|WaterDrop/,
    consumer: /\.consumer\b|each_message|Consumer\b/,
  },
  {
    name: 'librdkafka in C, C++ or PHP',
    client: 'librdkafka',
    sign: /rdkafka(cpp)?\.h|\brd_kafka_\w+\(|\bRdKafka(::|\\)|cppkafka/,
  },
  {
    name: 'an Erlang or Elixir client',
    client: 'other',
    sign: /\bbrod[.:]|KafkaEx\b|BroadwayKafka|\bKaffe\b/,
  },
  { name: 'kafka-rust or RSKafka', client: 'other', sign: /use (rs)?kafka::/ },
  {
    name: 'KafkaJS',
    client: 'kafkajs',
    isRead: true,
    sign: /["']kafkajs["']|\bnew Kafka\s*\(|\bTransport\.KAFKA\b|\bClientKafka\b|@nestjs\/microservices/,
    producer: /\.producer\s*\(|Transport\.KAFKA|ClientKafka|\bProducer\b/,
    consumer:
      /\.consumer\s*\(|(?<!transport:\s{0,9})Transport\.KAFKA|KafkaContext|\b(Consumer|EachMessagePayload)\b/,
  },
  {
    name: 'kafka-clients',
    client: 'java',
    isRead: true,
    sign: /\b(org\.apache|org\.springframework|reactor|io\.micronaut\.configuration|io\.vertx(\.\w+)?)\.kafka\b|\b(Producer|Consumer|Streams)Config\.[A-Z]{2}|@Kafka(Client|Listener)\b|\bKafkaTemplate\b|\bnew Kafka(Producer|Consumer)\s*[<[]/,
  },
  {
    name: 'librdkafka',
    client: 'librdkafka',
    isRead: true,
    sign: /confluent[_.-]kafka|\brdkafka::|\bkafka\.ConfigMap\s*\{|\bnew (Producer|Consumer)Config\s*\{/i,
  },
  {
    name: 'kafka-python or aiokafka',
    client: 'other',
    sign: /["']bootstrap_servers["']\s*:/,
    producer: /producer/i,
    consumer: /consumer/i,
  },
];

export function libraryOf(code: string): Library | undefined {
  return LIBRARIES.find(({ sign }) => sign.test(code));
}
