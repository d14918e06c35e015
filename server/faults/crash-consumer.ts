import type { Commit } from '@/server/proxy/commit';
import type { FaultBehaviour } from './fault';

export const crashConsumer: FaultBehaviour<'crash-consumer'> = ({ when }, context) => {
  if (!when) return { at: 'half-done', act: () => 'crash' };
  return {
    at: 'commit',
    act: (commit: Commit, message: number) => {
      const crash = (): Promise<'cut'> | 'cut' =>
        context.crash(commit, commit.followed.facts.consumer, message);
      if (when === 'before-commit') return crash();
      context.halt(commit, message);
      return { onAnswer: crash };
    },
  };
};
