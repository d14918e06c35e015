import type { Exchange } from '@/server/proxy/exchange';
import type { FaultBehaviour } from './fault';

export const outage: FaultBehaviour<'outage'> = ({ ms }, { cutOffSender, delay, inBackground }) => ({
  at: 'request',
  act: async (exchange: Exchange) => {
    const reconnect = await cutOffSender(exchange);
    inBackground(delay(ms).then(reconnect));
    return 'cut' as const;
  },
});
