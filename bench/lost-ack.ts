import { type Measurement, median, percentile } from './measurement';
import { withServer } from './served';

const WARM_UPS = 10;
const ROUNDS = 40;
const TARGET_MS = 100;

export function lostAck(): Promise<Measurement[]> {
  return withServer(async ({ post }) => {
    const times: number[] = [];
    for (let round = -WARM_UPS; round < ROUNDS; round++) {
      const began = performance.now();
      const { verdict } = await post({ faults: [{ kind: 'lose-ack', message: 3 }] });
      if (verdict.log.duplicated.join() !== '3') throw new Error('The lost ack did not duplicate message 3.');
      if (round >= 0) times.push(performance.now() - began);
    }
    const p95 = percentile(times, 0.95);
    return [
      {
        name: 'Ten messages with one lost ack, request to verdict',
        figures: `median ${median(times).toFixed(0)} ms, 95th percentile ${p95.toFixed(0)} ms of ${ROUNDS} runs`,
        target: `${TARGET_MS} ms`,
        met: p95 <= TARGET_MS,
      },
    ];
  });
}
