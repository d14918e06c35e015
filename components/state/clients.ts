import { useEffect } from 'react';
import { create } from 'zustand';
import type { ClientObstacles } from '@/lib/core/clients/types';
import { useServer } from './connection';
import { NO_ANSWER, socket } from './socket';

const useObstacles = create<ClientObstacles>(() => ({}));

export async function askForClients(): Promise<ClientObstacles> {
  const reply = await socket.emitWithAck('clients', {}).catch(() => NO_ANSWER);
  if (reply.ok) useObstacles.setState(reply.value, true);
  return useObstacles.getState();
}

/** The server must start programs to find out, so it is asked only where a page `wants` another client than KafkaJS. */
export function useClientObstacles(...wants: (string | undefined)[]): ClientObstacles {
  const { mayRun } = useServer();
  const matters = mayRun && wants.some((client) => client && client !== 'kafkajs');
  useEffect(() => {
    if (!matters) return;
    const ask = (): void => void askForClients();
    ask();
    // The user may come back from installing a tool.
    window.addEventListener('focus', ask);
    return () => window.removeEventListener('focus', ask);
  }, [matters]);
  return useObstacles();
}
