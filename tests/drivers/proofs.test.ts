import { expect, test } from 'vitest';
import { producerProblems } from '@/lib/core/scenario/client-rules';
import { onOwnConsumer } from '@/lib/features/config/consumer-proofs';
import { standInText } from '@/lib/features/config/describe';
import { consumerStandInText } from '@/lib/features/config/describe-consumer';
import { onOwnClient } from '@/lib/features/config/own-client-proofs';
import { translatorFor } from '@/lib/i18n';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { consumerProofs, expectConsumerProof, expectProof, proofs } from '../support/proofs';
import { SHARE } from '../support/share';
import { CHILD_CLIENTS } from './support';

const own = proofs
  .map((proof) => ({ ...onOwnClient(proof, proof.producer, CHILD_CLIENTS), client: proof.producer.client }))
  .filter(({ runs }) => runs[0].scenario.client !== 'kafkajs');

/** One for each client, weakness and kind of producer. */
const unlike = new Map(
  own.map((proof) => {
    const { acks, idempotent, transactional } = proof.producer.effective;
    const sender = proof.kind === 'producer' ? [acks, idempotent] : [];
    return [[proof.client, proof.weakness, transactional, ...sender].join(), proof];
  }),
);

test('a proof names the client that runs it, and that client takes its settings', () => {
  const t = translatorFor('en');
  expect(new Set(own.map(({ client }) => client))).toEqual(new Set(CHILD_CLIENTS));
  for (const proof of own) {
    expect(proof.runs.flatMap(({ scenario }) => producerProblems(scenario))).toEqual([]);
    expect(standInText(t, proof.producer, proof)).toMatch(/own client, (Java|librdkafka) \d/);
  }
  const java = proofs.find(({ producer }) => producer.client === 'java');
  expect(standInText(t, java.producer, onOwnClient(java, java.producer, ['librdkafka']))).toContain(
    'KafkaJS stands in',
  );
});

describeWith(DRIVER_NEEDS, 'on its own client', () => {
  test.each([...unlike.values()])('$client, $file: $weakness breaks it, and the cure survives', expectProof);
});

const ownConsumers = consumerProofs
  .map((proof) => ({
    ...proof,
    ...onOwnConsumer(proof, proof.consumer, CHILD_CLIENTS),
    client: proof.consumer.client,
  }))
  .filter(({ runs }) => runs[0].scenario.client !== 'kafkajs');
const kindOf = ({ client, weakness, runs }) => [client, weakness, runs[0].scenario.consumer.commit].join();
/** One for each client and weakness. ACKLAB_SHARE leaves out the other ways to commit. */
const unlikeConsumers = new Map(
  ownConsumers.map((proof) => [SHARE < 1 ? proof.client + proof.weakness : kindOf(proof), proof]),
);

test('a consumer’s proof says where a timer is only imitated', () => {
  const t = translatorFor('en');
  const [standIn, own] = [consumerProofs, ownConsumers].map((all) =>
    all.find(({ weakness }) => weakness === 'commitsWhileBusy'),
  );
  expect(consumerStandInText(t, standIn.consumer, standIn)).toContain('no such timer');
  expect(consumerStandInText(t, own.consumer, own)).toMatch(
    /own client, librdkafka.*auto\.commit\.interval\.ms/,
  );
});

describeWith(DRIVER_NEEDS, 'on its own consumer', () => {
  test.concurrent.each([...unlikeConsumers.values()])(
    '$client, $file: $weakness breaks it, and the cure survives',
    expectConsumerProof,
  );
});
