import type { Moment } from '@/server/participants/hooks';
import type { FaultBehaviour } from './fault';

export const stopFollowers: FaultBehaviour<'stop-followers'> = (
  { ms },
  { brokers, delay, inBackground },
) => ({
  at: 'before-send',
  act: (moment: Moment, message: number) =>
    brokers.perform(async (control) => {
      await control.awaitReplicated();
      const { leader, replicas } = await control.partition(await moment.partitionOf(message));
      if (leader === null) return undefined;
      const followers = replicas.filter((replica) => replica !== leader);
      await Promise.all(followers.map((follower) => control.stop(follower)));
      for (const follower of followers) brokers.stoppedFollowers.add(follower);
      await control.awaitElection();
      if (ms !== undefined) inBackground(delay(ms).then(() => brokers.restartFollowers(control, followers)));
      return undefined;
    }),
});
