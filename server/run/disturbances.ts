import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Emit } from '@/lib/events/types';
import type { BrokerControl } from '@/server/cluster/cluster';
import { BrokerOperations } from '@/server/faults/broker-operations';
import type { FaultContext } from '@/server/faults/fault';

export interface DisturbanceTargets {
  control: BrokerControl | null;
  setCutOff(cutOff: boolean): Promise<void>;
  crashProducer(producer: number): void;
  emit: Emit;
  fail(error: unknown): void;
}

/** Keeps track of what faults have set going, so that healing can lift all of it. */
export class Disturbances implements FaultContext {
  readonly brokers: BrokerOperations;
  readonly emit: Emit;
  readonly crashProducer: (producer: number) => void;
  private readonly lifting = new AbortController();
  private readonly background = new Set<Promise<void>>();
  private cutOffs = 0;

  constructor(private readonly targets: DisturbanceTargets) {
    this.brokers = new BrokerOperations(targets.control);
    this.emit = targets.emit;
    this.crashProducer = targets.crashProducer;
    setMaxListeners(0, this.lifting.signal);
  }

  readonly delay = (ms: number): Promise<void> =>
    sleep(ms, undefined, { signal: this.lifting.signal }).catch(() => undefined);

  readonly inBackground = (work: Promise<void>): void => {
    const tracked = work.catch(this.targets.fail).finally(() => this.background.delete(tracked));
    this.background.add(tracked);
  };

  readonly cutOffProducer = async (): Promise<() => Promise<void>> => {
    await this.countCutOffs(1);
    return () => this.countCutOffs(-1);
  };

  /** Ends every delay now, and every later one at once. */
  endDelays(): void {
    this.lifting.abort();
  }

  async finished(): Promise<void> {
    while (this.background.size > 0) await Promise.all(this.background);
  }

  private async countCutOffs(change: 1 | -1): Promise<void> {
    const before = this.cutOffs > 0;
    this.cutOffs += change;
    const active = this.cutOffs > 0;
    if (active === before) return;
    this.emit({ type: 'outage', active });
    await this.targets.setCutOff(active);
  }
}
