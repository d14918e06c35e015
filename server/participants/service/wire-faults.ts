import type { FaultHooks, ProducerMoment } from '@/server/participants/hooks';
import type { OnRequest } from '@/server/proxy/decisions';
import type { Exchange } from '@/server/proxy/exchange';

/**
 * Some faults strike at a moment inside the application. The nearest that a proxy gets to those is before it forwards
 * a request, and once it has delivered the answer.
 */
export function faultsOnTheWire(
  faults: FaultHooks,
  crash: (exchange: Exchange, message: number) => Promise<void>,
): OnRequest {
  const crashesAt = async (name: ProducerMoment['name'], exchange: Exchange): Promise<boolean> => {
    const hit = await faults.at({
      name,
      messages: exchange.facts.messages,
      messagesOn: (topic) => exchange.messagesOn(topic),
      attempt: exchange.attempts[0] ?? 1,
      partitionOf: async (message) => exchange.partitionOf(message),
    });
    if (hit?.interruption === 'crash') await crash(exchange, hit.message);
    return hit?.interruption === 'crash';
  };
  return (exchange) => {
    const { api, commit, batches } = exchange.facts;
    if (faults.size === 0 || commit === false) return faults.onRequest(exchange);
    if (!batches.some(({ transactional }) => transactional))
      exchange.finished
        .then(() => exchange.hasSucceeded && crashesAt('after-success', exchange))
        .catch(() => undefined);
    return crashesAt(api === 'produce' ? 'before-send' : 'before-commit', exchange).then((hasCrashed) =>
      hasCrashed ? 'cut' : faults.onRequest(exchange),
    );
  };
}
