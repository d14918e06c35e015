import type { Socket } from 'socket.io';
import type { z } from 'zod';
import { type CostClientMessages, type CostServerMessages, costRequestSchema } from '@/lib/cost/messages';
import type { CostResult } from '@/lib/cost/types';
import { ClusterError } from '@/server/cluster/cluster';
import { measureCost } from '@/server/run/cost/measure';
import { NotJudgedError } from '@/server/run/errors';
import { Refusal } from './api-error';
import { answering } from './caller';
import { NEEDS_SECRET, type Services } from './services';

/** Lets the presenter's browser measure the price. A seat in a room is not enough: it loads the whole machine. */
export function serveCost(socket: Socket, { clusters, pool, trust }: Services): void {
  const browser: Socket<CostClientMessages, CostServerMessages> = socket;
  let ending = new AbortController();
  const cancel = (): void => ending.abort(new Refusal('cancelled', 'The measurement was cancelled.'));

  const admit = (): void => {
    if (!trust.mayRun(browser.handshake.auth.secret)) throw new Refusal('forbidden', NEEDS_SECRET);
  };

  const measure = async ({
    cluster: kind,
    conditions,
  }: z.output<typeof costRequestSchema>): Promise<CostResult> => {
    const cluster = clusters.find((offered) => offered.kind === kind);
    if (!cluster) throw new Refusal('bad-request', `This server was not started with the ${kind} cluster.`);
    cancel();
    ending = new AbortController();
    const { signal } = ending;
    const slot = await pool.enter({ messages: 0, stream: false }, signal, () => undefined);
    try {
      return await measureCost({
        cluster,
        conditions,
        signal,
        onProgress: (progress) => browser.emit('cost-progress', progress),
      });
    } catch (error) {
      throw error instanceof ClusterError ? new NotJudgedError(error.message) : error;
    } finally {
      slot.release();
    }
  };

  browser.on('cost', answering(admit, costRequestSchema, measure));
  browser.on('cost-cancel', cancel).on('disconnect', cancel);
}
