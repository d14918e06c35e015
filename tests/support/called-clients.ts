// Programs around a few lines of each Go and Python client.

const go = (path, body, more) =>
  `package pay\n\nimport (\n\t"time"\n\n\t${path}\n)\n\nfunc Open(fast bool, own Own) {\n\t${body.replaceAll('\n', '\n\t')}\n}\n\n${more}\n`;

export const saramaCode = (body, more = '') => go('"github.com/IBM/sarama"', body, more);
export const sarama = (lines, more = '', make = 'NewAsyncProducer(brokers, cfg)') =>
  saramaCode(`cfg := sarama.NewConfig()\n${lines}\nclient, err := sarama.${make}`, more);
export const saramaGroup = (lines, more) => sarama(lines, more, 'NewConsumerGroup(brokers, "pay", cfg)');
export const kafkaGo = (body, more = '') => go('"github.com/segmentio/kafka-go"', body, more);
export const franzCode = (body, more = '') => go('"github.com/twmb/franz-go/pkg/kgo"', body, more);
export const franz = (options, uses = 'client.Produce(ctx, record, nil)', make = 'NewClient') =>
  franzCode(
    `client, err := kgo.${make}(${['kgo.SeedBrokers(seed)', options].filter(Boolean).join(', ')})\n${uses}`,
  );
export const kafkaPython = (body) => `import os\nfrom kafka import KafkaConsumer, KafkaProducer\n\n${body}\n`;
export const aiokafka = (body) => `from aiokafka import AIOKafkaConsumer, AIOKafkaProducer\n\n${body}\n`;
