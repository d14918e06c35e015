import type { Commit } from '@/server/proxy/commit';
import type { FaultBehaviour } from './fault';

export const crashConsumer: FaultBehaviour<'crash-consumer'> = ({ when }, context) => {
  if (!when) return { at: 'half-done', act: () => 'crash' };
  return {
    at: 'commit',
    act: (commit: Commit, message: number) => {
      const crash = (): 'cut' => {
        context.crashCommitter(commit, message);
        return 'cut';
      };
      return when === 'before-commit' ? crash() : { onAnswer: crash };
    },
  };
};
