import type { BrokerControl } from '@/server/cluster/cluster';
import type { RequestDecision } from '@/server/proxy/decisions';
import type { Exchange } from '@/server/proxy/exchange';
import { type Clock, sleep } from '@/server/runtime/clock';
import type { Disturbances } from './disturbances';
import type { FaultBehaviour } from './fault';

const POLL_MS = 2;
/** A write that the leader refuses, or takes for a repeat, never shows in its log, and with acks=0 nobody says so. */
const WRITE_PATIENCE_MS = 5000;

async function killLeader(control: BrokerControl, leader: number, { brokers }: Disturbances): Promise<void> {
  await control.kill(leader);
  await brokers.restartFollowers(control, brokers.stoppedFollowers);
}

/** The leader has appended, or has answered without doing so. */
async function written(
  clock: Clock,
  control: BrokerControl,
  exchange: Exchange,
  partition: number,
  end: number,
): Promise<void> {
  let answered = false;
  void exchange.finished.then(() => {
    answered = exchange.facts.acks !== 0;
  });
  const deadline = clock.elapsed() + WRITE_PATIENCE_MS;
  while (!answered && clock.elapsed() < deadline && (await control.leaderEnd(partition)) <= end)
    await sleep(clock, POLL_MS);
}

function beforeReplication(
  exchange: Exchange,
  partition: number,
  context: Disturbances,
): Promise<RequestDecision> {
  return new Promise((decide) => {
    const crash = context.brokers.perform(async (control) => {
      await exchange.earlierWritesHandled();
      await control.awaitReplicated();
      const { leader, isr, replicas } = await control.partition(partition);
      if (leader === null) return decide('forward');
      const end = await control.leaderEnd(partition);
      const followers = replicas.filter((replica) => replica !== leader);
      const release = control.holdReplication(leader, followers);
      decide('forward');
      const { acks } = exchange.facts;
      const acksAlone = acks === 1 || (acks === 'all' && isr.length === 1);
      await (acksAlone ? exchange.finished : written(context.clock, control, exchange, partition, end));
      await killLeader(control, leader, context);
      release();
      await control.awaitElection();
    });
    context.inBackground(crash);
  });
}

function beforeAck({ facts }: Exchange, context: Disturbances): RequestDecision {
  const onAnswer = (): Promise<'cut'> =>
    new Promise((decide) => {
      const crash = context.brokers.perform(async (control) => {
        await control.awaitReplicated();
        await killLeader(control, facts.broker, context);
        decide('cut');
        await control.awaitElection();
      });
      context.inBackground(crash);
    });
  return { onAnswer };
}

export const crashLeader: FaultBehaviour<'crash-leader'> = ({ when }, context) => ({
  at: 'request',
  act: (exchange: Exchange, message: number) =>
    when === 'before-ack'
      ? beforeAck(exchange, context)
      : beforeReplication(exchange, exchange.partitionOf(message), context),
});
