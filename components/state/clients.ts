import { useEffect } from 'react';
import { create } from 'zustand';
import { type ClientId, type ClientObstacles, isChildClient } from '@/lib/core/clients/types';
import { useServer } from './connection';
import { NO_ANSWER, socket } from './socket';

const useClients = create<{ obstacles: ClientObstacles; isAnswered: boolean }>(() => ({
  obstacles: {},
  isAnswered: false,
}));

export async function askForClients(): Promise<ClientObstacles> {
  const reply = await socket.emitWithAck('clients', {}).catch(() => NO_ANSWER);
  if (reply !== NO_ANSWER)
    useClients.setState({ isAnswered: true, ...(reply.ok && { obstacles: reply.value }) });
  return useClients.getState().obstacles;
}

/** The server must start programs to find out, so it is asked only where a page `wants` a client in a child process. */
export function useClientObstacles(...wants: ClientId[]): ClientObstacles {
  const { mayRun } = useServer();
  const matters = mayRun && wants.some(isChildClient);
  useEffect(() => {
    if (!matters) return;
    const ask = (): void => void askForClients();
    ask();
    // The user may come back from installing a tool.
    window.addEventListener('focus', ask);
    return () => window.removeEventListener('focus', ask);
  }, [matters]);
  return useClients(({ obstacles }) => obstacles);
}

/** The server has yet to say whether it can run these. */
export function useAwaitsClients(clients: ClientId[]): boolean {
  return useClients(({ isAnswered }) => !isAnswered && clients.some(isChildClient));
}
