/** Made-up files, for those who may not paste their own. */
export const SAMPLES = {
  'spring-boot': `spring:
  application:
    name: payments
  kafka:
    bootstrap-servers: kafka.example.com:9093
    producer:
      acks: 1   # the replicas were too slow
      retries: 3
      # so there are no duplicates
      enable-idempotence: true
      properties:
        linger.ms: 20
    consumer:
      group-id: ledger
    ssl:
      key-store-password: not-a-real-one
`,
  consumer: `from confluent_kafka import Consumer

consumer = Consumer({
    "group.id": "ledger",
    "auto.offset.reset": "earliest",
    "enable.auto.commit": True,
})
consumer.subscribe(["transfers"])
while True:
    book(consumer.poll())
`,
  'startup-log': `INFO ProducerConfig values:
  acks = -1
  client.id = payments-1
  delivery.timeout.ms = 120000
  enable.idempotence = true
  linger.ms = 5
  max.in.flight.requests.per.connection = 5
  request.timeout.ms = 30000
  retries = 2147483647
  sasl.jaas.config = [hidden]
  transactional.id = null

INFO Kafka version: 4.1.0
`,
  'cloud-stream': `spring:
  cloud:
    stream:
      bindings:
        transfer-out-0:
          destination: transfers
      kafka:
        binder:
          brokers: kafka.example.com:9093
`,
  quarkus: `kafka.bootstrap.servers=kafka.example.com:9093

mp.messaging.outgoing.pay.topic=transfers
mp.messaging.outgoing.pay.acks=\${PAY_ACKS}
%dev.mp.messaging.outgoing.pay.acks=0
`,
  streams: `application.id=balances
bootstrap.servers=kafka.example.com:9093
processing.guarantee=exactly_once_v2
replication.factor=3
`,
  connect: `{
  "name": "outbox",
  "config": {
    "connector.class": "OutboxSourceConnector",
    "topic": "transfers",
    "acks": "all",
    "enable.idempotence": "true"
  }
}
`,
  plain: `bootstrap.servers=kafka.example.com:9093
acks=all   # wait for the replicas
enable.idempotence=true
min.insync.replicas=2
`,
  dotnet: `{
  "Kafka": {
    "Producer": {
      "BootstrapServers": "kafka.example.com:9093",
      "SaslPassword": "not-a-real-one",
      "Acks": "All",
      "MessageSendMaxRetries": 10
    }
  }
}
`,
  kafkajs: `const kafka = new Kafka({ brokers })
const producer = kafka.producer({
  acks: -1,
  retry: { retries: 5 },
})

await producer.send({
  topic: 'transfers',
  acks: 0,
  messages,
})
`,
} as const;
