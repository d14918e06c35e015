import type { Properties } from '@/lib/core/clients/types';
import type { Consumer, Polled, Position } from '@/server/clients/driver';
import type { Caller, PolledRecords } from './protocol';

/** A poll returns at once with records. This is how long it takes to learn that there are none. */
const POLL_MS = 20;

/** It polls again only once all that the last poll gave is handled, as an application's loop does. */
export function childConsumer(
  call: Caller,
  { config, topic }: { config: Properties; topic: string },
  { close, whileFrozen }: { close(): Promise<void> } & Pick<Consumer, 'whileFrozen'>,
): Consumer {
  /** The next one stands last. */
  let unhandled: Polled[] = [];
  let isStopping = false;
  const awaitingDrain: (() => void)[] = [];

  async function pollOnce(): Promise<void> {
    const askedBefore = awaitingDrain.length;
    const { records } = await call<PolledRecords>({ call: 'poll', ms: POLL_MS });
    unhandled = records
      .map((record, index) => ({ ...record, isFirst: index === 0, isLast: index === records.length - 1 }))
      .reverse();
    if (unhandled.length === 0) for (const resolve of awaitingDrain.splice(0, askedBefore)) resolve();
  }

  /** The client's position lies beyond all that it has returned, and it would commit that by itself. */
  async function putBack(again?: Position): Promise<void> {
    const records = [...unhandled.splice(0), ...(again ? [again] : [])];
    const earliest = new Map(records.map(({ partition, offset }) => [partition, { partition, offset }]));
    if (earliest.size > 0) await call({ call: 'seek', topic, offsets: [...earliest.values()] });
  }

  return {
    join: ({ paused, startAt }) =>
      call({ call: 'consumer', config, topic, paused, offsets: startAt ? [startAt] : [] }),
    resume: () => call({ call: 'resume' }),
    poll: async () => {
      // librdkafka has stored the offset of a record that it returns, so one that comes during the stop is handled.
      if (isStopping) return undefined;
      while (unhandled.length === 0 && !isStopping) await pollOnce();
      return unhandled.pop();
    },
    stopPolling: () => {
      isStopping = true;
    },
    drained: () => new Promise((resolve) => awaitingDrain.push(resolve)),
    commit: (offsets) => call({ call: 'commitOffsets', topic, offsets }),
    goBack: (_refusal, again) => putBack(again),
    whileFrozen,
    leave: async () => {
      await putBack();
      await close();
    },
  };
}
