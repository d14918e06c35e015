import { test } from 'vitest';
import { expectExplained } from '../support/explaining';
import { DRIVER_NEEDS, describeWith } from '../support/needs';

const backlog = (client, consumer, ...faults) => ({
  client,
  application: { messages: 3 },
  consumer: { start: 'after-producer', ...consumer },
  faults,
});
const IMPATIENT = { 'max.poll.interval.ms': 1000 };

describeWith(DRIVER_NEEDS, 'a cause that KafkaJS cannot show is diagnosed, told and cured', () => {
  test.each([
    [
      'slow-handler',
      backlog('librdkafka', IMPATIENT, { kind: 'slow-booking', message: 2, ms: 2000 }),
      'consumer.max.poll.interval.ms=5000',
    ],
    [
      'consumer-stuck',
      backlog('java', { ...IMPATIENT, commit: 'batch', bookingMs: 500 }),
      'consumer.max.poll.interval.ms=4000',
    ],
    [
      'offset-store',
      backlog(
        'librdkafka',
        { commit: 'auto', 'auto.commit.interval.ms': 50 },
        { kind: 'slow-booking', message: 2, ms: 5000 },
        { kind: 'crash-consumer', message: 2, when: 'after-commit' },
      ),
      'consumer.commit=after consumer.deduplicate=true',
    ],
  ])('%s', (cause, scenario, advice) => expectExplained(scenario, 2, cause, advice));
});
