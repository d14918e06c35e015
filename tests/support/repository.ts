import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CANARY } from './configs';

export function writeTree(folder: string, files: Record<string, string | Uint8Array>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

const RESOURCES = 'src/main/resources';

/** A bank's repository, with one service for each risk and the things that lie around in any. */
export const BANK = {
  '.gitignore': 'target/\n*.local.properties\n',
  'README.md': '```properties\nbootstrap.servers=bus:9092\nacks=0\n```\n',
  'logo.png': new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]),
  'dump.log': 'kafka\n'.repeat(200_000),
  'audit/pom.xml': '<project><artifactId>spring-kafka</artifactId></project>\n',
  [`audit/${RESOURCES}/application.properties`]:
    'spring.kafka.producer.acks=all\napp.kafka.topic.min.insync.replicas=2\n',
  'audit/src/main/java/Trail.java':
    'import org.springframework.kafka.core.KafkaTemplate;\nclass Trail {\n  KafkaTemplate<String, String> template;\n}\n',
  'audit/src/test/resources/application.properties': 'spring.kafka.producer.acks=0\n',
  'audit/target/classes/application.properties': 'spring.kafka.producer.acks=0\n',
  'audit/mine.local.properties': 'bootstrap.servers=bus:9092\nacks=0\n',
  'ledger/build.gradle': '',
  [`ledger/${RESOURCES}/application.yml`]: `spring:\n  datasource:\n    password: ${CANARY}\n  kafka:\n    consumer:\n      group-id: ledger\n`,
  'mailer/requirements.txt': 'confluent-kafka\n',
  'mailer/mailer.py': `from confluent_kafka import Consumer\n\nreader = Consumer({\n    "group.id": "mailer",\n    "sasl.password": "${CANARY}",\n})\nletter = reader.poll(1)\n`,
  'mailer/node_modules/kafkajs/index.js':
    "const { Kafka } = require('kafkajs');\nnew Kafka({}).producer();\n",
  'payments/pom.xml': '<project/>\n',
  [`payments/${RESOURCES}/application.yml`]: `spring:\n  kafka:\n    bootstrap-servers: ${CANARY}.example.com:9092\n    producer:\n      acks: all\n`,
  [`payments/${RESOURCES}/application-dev.yml`]: 'server:\n  port: 8081\n',
  [`payments/${RESOURCES}/application-prod.yml`]:
    'server:\n  port: 80\nspring:\n  kafka:\n    producer:\n      acks: 1\n',
  'reports/build.sbt': '',
  'reports/Job.scala':
    'import org.apache.spark.sql.SparkSession\nobject Job {\n  rows.write.format("kafka").save()\n}\n',
  'web/package.json': '{}\n',
  'web/queue.js': 'const sender = rabbit.producer({ retries: 0 });\n',
};
