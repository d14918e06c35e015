import type { Exchange } from '@/server/proxy/exchange';
import type { FaultBehaviour } from './fault';

export const crashProducer: FaultBehaviour<'crash-producer'> = ({ when }, context) => {
  if (when !== 'before-ack') return { at: when, act: () => 'crash' };
  return {
    at: 'request',
    act: (exchange: Exchange, message: number) => ({
      onAnswer: () => context.crash(exchange, exchange.facts.producer, message),
    }),
  };
};
