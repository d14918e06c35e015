import { Ellipsis } from 'lucide-react';
import { symbol } from '@/components/pictures/marks/chip';
import { getOrAdd } from '@/lib/collections';
import type { RunEvent } from '@/lib/core/events/types';
import type { Trace } from '@/lib/core/view/requests';
import { addActorMark } from './actor-marks';
import { addBrokerMark } from './broker-marks';
import { addConsumerMarks } from './consumer-marks';
import { addRequestMark } from './request-marks';
import type { Scene } from './scene';

const SAME_INSTANT_MS = 10;

/** Turns events into marks. Of more than `mostAttempts` attempts in a row, the middle ones become one mark. */
export function collect(scene: Scene, events: RunEvent[], mostAttempts: number): void {
  const { requests } = scene.view;
  const traces = events.flatMap((event) => (event.type === 'request' && requests.get(event.request)) || []);
  const skipped = skippedAttempts(traces, mostAttempts);
  for (const event of causesFirst(events, traces)) {
    const trace =
      'request' in event
        ? requests.get(event.request ?? 0)
        : traces.findLast(({ closed }) => closed === event);
    const group = trace && skipped.get(trace);
    if (!trace) {
      addActorMark(scene, event);
      addConsumerMarks(scene, event);
      addBrokerMark(scene, event);
    } else if (!group) addRequestMark(scene, event, trace);
    else if (event === group[0]?.sent) addSkipped(scene, event, group);
    else scene.marks.find(({ events: [first] }) => first === group[0]?.sent)?.events.push(event);
  }
}

/**
 * Within one instant, events may be reported in either order. A loss goes before the cut that follows from it,
 * and a request after the outage or stall that awaits it. With acks=0, send() returns before the proxy has
 * read the request, which was written first all the same.
 */
function causesFirst(events: RunEvent[], traces: Trace[]): RunEvent[] {
  const ordered = [...events];
  const putBefore = (cause?: RunEvent, effect?: RunEvent, withinMs = SAME_INSTANT_MS): void => {
    if (!cause || !effect || cause.t - effect.t > withinMs) return;
    const [from, to] = [ordered.indexOf(cause), ordered.indexOf(effect)];
    if (to >= 0 && to < from) ordered.splice(to, 0, ...ordered.splice(from, 1));
  };
  for (const { sent, closed, dropped, faults } of traces) {
    putBefore(dropped, closed);
    if (sent.acks === 0) {
      const told = events.findLast(
        (event) =>
          event.type === 'told' && event.outcome === 'success' && sent.messages.includes(event.first),
      );
      putBefore(sent, told, Number.POSITIVE_INFINITY);
    }
    if (!faults.some(({ kind }) => kind === 'outage' || kind === 'stall-replication')) continue;
    putBefore(
      events.find(({ type, t }) => t >= sent.t && (type === 'outage' || type === 'replication-held')),
      sent,
    );
  }
  return ordered;
}

function hasStored({ attempts }: Trace): boolean {
  return attempts.some(({ records }) => records.length > 0);
}

function skippedAttempts(traces: Trace[], most: number): Map<Trace, Trace[]> {
  const groups = new Map<string, Trace[]>();
  for (const trace of traces)
    getOrAdd(groups, `${trace.sent.api}:${trace.sent.messages[0]}`, () => []).push(trace);
  const skipped = [...groups.values()].flatMap((group) => {
    const middle = group.length > most ? group.slice(most - 1, -1) : [];
    // The attempt that stored the last copy is what the picture is about.
    const shown = middle.indexOf(group.findLast(hasStored) as Trace);
    return shown < 0 ? [middle] : [middle.slice(0, shown), middle.slice(shown + 1)];
  });
  return new Map(skipped.flatMap((group) => group.map((trace) => [trace, group])));
}

function addSkipped(scene: Scene, event: RunEvent, group: Trace[]): void {
  const messages = group[0]?.sent.messages ?? [];
  const stored = group.filter(hasStored).length;
  scene.add(event, 'producer', symbol(Ellipsis), {
    strong: scene.isStrong(messages, true),
    message: scene.pick(messages),
    title: scene.t('flow.moreAttempts', { count: group.length }),
    detail: stored > 0 ? scene.t('flow.moreStored', { count: stored }) : undefined,
  });
}
