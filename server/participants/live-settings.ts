import { isDeepStrictEqual } from 'node:util';
import type { Emit } from '@/lib/core/events/types';
import { changeTo, settingsAt } from '@/lib/core/scenario/changes';
import type { Change, Scenario, Settings } from '@/lib/core/scenario/types';

/** The settings in force, from the scenario's changes and from those made while it runs. */
export class LiveSettings {
  current: Settings;
  private readonly changes: Change[];
  private wanted: Settings | undefined;
  private validBefore = 0;

  constructor(
    private readonly scenario: Scenario,
    private readonly emit: Emit,
  ) {
    this.changes = [...scenario.changes];
    this.current = settingsAt(scenario, 1);
  }

  /** What the next unit will run with, as far as is known. */
  get upcoming(): Settings {
    return this.wanted ?? this.current;
  }

  get changeCount(): number {
    return this.changes.length;
  }

  request(settings: Settings): void {
    this.wanted = settings;
  }

  /** The settings for the unit that begins at `message`. A live change is recorded here, where it takes effect. */
  from(message: number): Settings {
    if (this.wanted) this.record(this.wanted, message);
    if (message >= this.validBefore) {
      this.current = settingsAt({ ...this.scenario, changes: this.changes }, message);
      this.validBefore = Math.min(
        ...this.changes.map((change) => change.message).filter((at) => at > message),
      );
    }
    return this.current;
  }

  private record(wanted: Settings, message: number): void {
    this.wanted = undefined;
    const change = changeTo(this.scenario, wanted, message);
    if (isDeepStrictEqual(change, changeTo(this.scenario, this.current, message))) return;
    this.changes.push(change);
    this.validBefore = 0;
    this.emit({ type: 'change-recorded', change });
  }
}
