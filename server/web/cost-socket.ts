import type { Request } from '@/lib/contract/requests';
import { MODE_NAMES } from '@/lib/features/cost/modes';
import type { CostProgress, CostResult } from '@/lib/features/cost/types';
import { measureCost } from '@/server/cost/measure';
import { Refusal } from './api-error';
import { answer, type Browser } from './caller';
import { clusterOf, NEEDS_SECRET, type Services } from './services';

/** Lets the presenter's browser measure the price. A seat in a room is not enough: it loads the whole machine. */
export function serveCost(browser: Browser, services: Services): void {
  let ending = new AbortController();
  const cancel = (): void => ending.abort(new Refusal('cancelled', 'The measurement was cancelled.'));
  const onProgress = (progress: CostProgress): void => void browser.emit('cost-progress', progress);
  const admit = (): void => {
    if (!browser.data.presenter) throw new Refusal('forbidden', NEEDS_SECRET);
  };
  const cost = async ({ cluster: kind, conditions, client }: Request<'cost'>): Promise<CostResult> => {
    const cluster = clusterOf(services, kind);
    cancel();
    ending = new AbortController();
    const { signal } = ending;
    const children = client === 'kafkajs' ? 0 : MODE_NAMES.length;
    const slot = await services.pool.enter({ messages: 0, stream: false, children }, signal, () => undefined);
    return measureCost({ cluster, conditions, client, signal, onProgress }).finally(slot.release);
  };
  answer(browser, admit, { cost, 'cost-cancel': cancel });
  browser.on('disconnect', cancel);
}
