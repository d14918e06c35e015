import { useEffect, useState } from 'react';
import { useServer } from '@/components/state/connection';

export type Writers = typeof import('./writers');

/**
 * React's server renderer is large, so what writes reports is loaded only once there is something to save.
 * That is before the click, so that a result can still be saved after the server has gone.
 */
export function useWriters(wanted = true): Writers | undefined {
  const [writers, setWriters] = useState<Writers>();
  const { phase } = useServer();
  useEffect(() => {
    // Without a server this fails, which the page already says; it is tried again on its return.
    if (wanted && phase !== 'connecting') import('./writers').then(setWriters, () => undefined);
  }, [wanted, phase]);
  return writers;
}
