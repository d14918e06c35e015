import { firstIndex } from '@/lib/collections';
import type { RunEvent } from '@/lib/core/events/types';
import type { Incident } from '@/lib/core/view/group/history';
import type { Pace } from '@/lib/core/view/pace';
import { viewOfEvents } from '@/lib/core/view/replay';
import type { RunView } from '@/lib/core/view/run-view';

/** The events that change a picture enough to stop for, besides what befalls the group's members. */
const MOMENTS = new Set<RunEvent['type']>([
  'request',
  'batch',
  'marker',
  'truncated',
  'dropped',
  'delivered',
  'timed-out',
  'outage',
  'broker',
  'booked',
  'producer-crashed',
  'producer-frozen',
  'consumer-crashed',
  'commit-ended',
]);

const INSTANT_MS = 50;

/** A place in a run: after so many events, at this time. Several events may share a time. */
export interface Position {
  count: number;
  t: number;
}

/** Finds places in a run, which may still grow, and shows the run as it stood there. */
export class Playhead {
  private readonly events: readonly RunEvent[];
  private readonly pace: Pace;
  private readonly incidents: readonly Incident[];
  private shown: RunView | undefined;

  constructor(run: RunView) {
    this.events = run.timeline.events;
    this.pace = run.pace;
    this.incidents = run.group.history.incidents;
  }

  get end(): Position {
    return this.after(this.events.length);
  }

  atTime(t: number): Position {
    const passed = firstIndex(this.events, (event) => event.t > t);
    return { count: Math.max(1, passed), t };
  }

  /** So much shown time after `t`, in which a long wait passes quickly. */
  later(t: number, shownMs: number): Position {
    return this.atTime(this.pace.timeAt(this.pace.shownAt(t) + shownMs));
  }

  atEvent(event: RunEvent): Position {
    const earliest = firstIndex(this.events, ({ t }) => t >= event.t);
    return this.after(this.events.indexOf(event, earliest) + 1);
  }

  /** The next of `stops` in that direction, or without any, the next moment. At the last it is the start or the end. */
  step(from: Position, direction: 1 | -1, stops: readonly RunEvent[]): Position {
    const isStop = (event: RunEvent, index: number): boolean =>
      stops.length > 0 ? stops.includes(event) : MOMENTS.has(event.type) || this.isIncident(index);
    for (let count = from.count + direction; count > 1 && count < this.events.length; count += direction) {
      const event = this.events[count - 1];
      if (!event || !isStop(event, count - 1)) continue;
      const reached = stops.length > 0 ? count : this.withOutcome(count);
      if (direction === 1 || reached < from.count) return this.after(reached);
    }
    return direction === 1 ? this.end : this.after(1);
  }

  /** A fold cannot undo, so going back starts a new view, and going on adds to the last one. */
  viewAt({ count }: Position): RunView {
    const folded = this.shown?.timeline.events.length ?? 0;
    if (!this.shown || folded > count) this.shown = viewOfEvents(this.events, count);
    else for (const event of this.events.slice(folded, count)) this.shown.add(event);
    return this.shown;
  }

  private isIncident(at: number): boolean {
    return this.incidents[firstIndex(this.incidents, ({ index }) => index >= at)]?.index === at;
  }

  /** The application hears of an answer an instant after it has arrived, and the counters count only that. */
  private withOutcome(count: number): number {
    const arrived = this.events[count - 1];
    if (arrived?.type !== 'delivered') return count;
    let reached = count;
    for (let index = count; index < this.events.length; index++) {
      const event = this.events[index];
      if (!event || event.t - arrived.t > INSTANT_MS || MOMENTS.has(event.type)) break;
      if (event.type === 'told') reached = index + 1;
      // What the application takes up next belongs to the next step.
      else if (event.type === 'unit-begun') break;
    }
    return reached;
  }

  after(count: number): Position {
    return { count, t: this.events[count - 1]?.t ?? 0 };
  }
}
