import type { FaultBehaviour } from './fault';

export const outage: FaultBehaviour<'outage'> = ({ ms }, { cutOffProducer, delay, inBackground }) => ({
  at: 'request',
  act: async () => {
    const reconnect = await cutOffProducer();
    inBackground(delay(ms).then(reconnect));
    return 'cut' as const;
  },
});
