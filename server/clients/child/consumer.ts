import type { Properties } from '@/lib/core/clients/types';
import type { Consumer, ConsumerOptions } from '@/server/clients/driver';
import type { Caller, Polled } from './protocol';

/** A poll returns at once with records. This is how long it takes to learn that there are none. */
const POLL_MS = 20;

type Subscription = Pick<ConsumerOptions, 'topic' | 'startAt'> & { config: Properties };

/** It polls again only once all that the last poll gave is handled, as an application's loop does. */
export function childConsumer(
  call: Caller,
  { config, topic, startAt }: Subscription,
  close: () => Promise<void>,
): Consumer {
  let unhandled: Polled['records'] = [];
  let memberId: string | undefined;
  const awaitingDrain: (() => void)[] = [];

  async function pollOnce(): Promise<void> {
    const askedBefore = awaitingDrain.length;
    const polled = await call<Polled>({ call: 'poll', ms: POLL_MS });
    memberId = polled.memberId || memberId;
    unhandled = polled.records.toReversed();
    if (unhandled.length === 0) for (const resolve of awaitingDrain.splice(0, askedBefore)) resolve();
  }

  return {
    get memberId(): string | undefined {
      return memberId;
    },
    join: () => call({ call: 'consumer', config, topic, offsets: startAt ? [startAt] : [] }),
    poll: async () => {
      for (;;) {
        const next = unhandled.pop();
        if (next) return next;
        await pollOnce();
      }
    },
    drained: () => new Promise((resolve) => awaitingDrain.push(resolve)),
    commit: (next) => call({ call: 'commitOffsets', topic, offsets: [next] }),
    leave: close,
  };
}
