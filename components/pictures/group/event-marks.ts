import {
  Bookmark,
  CirclePause,
  CircleStop,
  Forward,
  Hand,
  Hourglass,
  Inbox,
  LogIn,
  LogOut,
  type LucideIcon,
  Play,
  Power,
  RefreshCw,
  Repeat,
  SkipForward,
  Snowflake,
  Sunrise,
  TimerOff,
  TriangleAlert,
  Unplug,
} from 'lucide-react';
import { type ChipContent, cell, NEUTRAL, symbol } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import { waitText } from '@/components/pictures/marks/wait-text';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { Incident } from '@/lib/core/view/group/history';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { observedLook } from './service-marks';

/** How an event of the consumer's is drawn, in the group's picture and in the flow. */
export interface EventLook {
  shape: ChipContent;
  title: string;
  detail?: string;
  tone?: OutcomeKind;
  message?: number;
  /** Its symbol says enough, where there is no room for its title. */
  minor?: boolean;
  /** It is drawn only as a step of a story, or for the message in focus. */
  routine?: boolean;
}

type Happening = Pick<Incident, 'event'> & Partial<Pick<Incident, 'times' | 'stake'>> & { told?: number };

function look(Icon: LucideIcon, title: string, rest?: Partial<EventLook>): EventLook {
  return { shape: symbol(Icon), title, ...rest };
}

const ROUTINE = { routine: true, minor: true };

export function lookOf(view: RunView, t: Translator, happening: Happening): EventLook | undefined {
  return (
    observedLook(view, t, happening.event, happening.told) ??
    ofProcess(view, t, happening) ??
    ofMembership(view, t, happening.event) ??
    ofRecord(view, t, happening) ??
    ofCommit(view, t, happening.event)
  );
}

function ofProcess(view: RunView, t: Translator, { event, stake }: Happening): EventLook | undefined {
  const signal = (name: string): string | undefined => view.group.observed && name;
  switch (event.type) {
    case 'consumer-started': {
      const { consumer, member } = event;
      if (consumer <= (view.scenario.consumer?.members ?? 1))
        return look(Play, t('group.mark.starts'), ROUTINE);
      const first = view.timeline.surroundings('consumer-started').find((one) => one.member === member);
      // A member that a fault adds may get a place that another has left.
      const before = view.timeline.events[view.timeline.indexOf(event) - 1];
      if (first === event || (before?.type === 'fault-fired' && before.kind === 'add-consumer'))
        return look(LogIn, t('group.mark.newMember'));
      return look(Play, t('flow.successor'), { minor: true });
    }
    case 'consumer-crashed': {
      const { wouldBeLost = [], wouldRepeat = [] } = stake ?? {};
      const details = [
        wouldBeLost.length > 0 && t('group.mark.unbooked', { name: nameOf(wouldBeLost) }),
        wouldRepeat.length > 0 && t('group.mark.uncommitted', { name: nameOf(wouldRepeat) }),
      ];
      return look(Power, t('flow.crash'), {
        shape: symbol(Power, wouldBeLost.length > 0 ? 'lost' : undefined),
        detail: details.filter(Boolean).join('; ') || signal('SIGKILL'),
        tone: wouldBeLost.length > 0 ? 'lost' : undefined,
        message: event.message || undefined,
      });
    }
    case 'consumer-frozen':
      return look(Snowflake, t('flow.frozen'), { message: event.message, detail: signal('SIGSTOP') });
    case 'consumer-woke':
      return look(Sunrise, t('group.mark.wakes'), { minor: true, detail: signal('SIGCONT') });
    case 'consumer-stopping':
      return look(CircleStop, t('group.mark.stopping'), {
        message: event.message,
        detail: signal('SIGTERM'),
      });
    case 'consumer-stopped':
      return view.group.observed
        ? look(CircleStop, t('serviceRun.mark.exits'), { minor: true })
        : look(CircleStop, t('group.mark.stopped'), ROUTINE);
    case 'consumer-gave-up':
      return look(Unplug, t('group.mark.gaveUp'), { detail: event.error });
    case 'consumer-stuck':
      return look(Repeat, t('group.mark.stuck'), { message: event.message });
    default:
      return undefined;
  }
}

function ofMembership({ group, timeline }: RunView, t: Translator, event: RunEvent): EventLook | undefined {
  switch (event.type) {
    case 'member-joining':
      return look(RefreshCw, t('group.mark.joins'), ROUTINE);
    case 'member-refused':
      return event.error === 'REBALANCE_IN_PROGRESS'
        ? look(RefreshCw, t('group.mark.rejoin'), { detail: event.error, ...ROUTINE })
        : look(Hand, t('group.mark.turnedAway'), { detail: event.error, minor: true });
    case 'member-left':
      return look(LogOut, t('group.mark.leaves'), { minor: true });
    case 'session-ended': {
      const member = group.processOf(event)?.member;
      const present = timeline
        .surroundings('consumer-started')
        .findLast((started) => started.member === member && started.t <= event.t);
      const title = present?.consumer === event.consumer ? 'sessionEnded' : 'oldSessionEnded';
      const detail = t('group.mark.insteadOf', { wait: waitText(t, event.timeoutMs) });
      return look(TimerOff, t(`group.mark.${title}`), { detail });
    }
    default:
      return undefined;
  }
}

function ofRecord(view: RunView, t: Translator, { event, times = 1 }: Happening): EventLook | undefined {
  if (event.type === 'consumer-position')
    return look(SkipForward, t('group.mark.startsAt', { offset: String(event.offset) }), {
      detail: t('log.shortPartition.input', { partition: event.partition }),
    });
  if (event.type === 'batch' && event.topic !== 'input')
    return event.topic === 'output'
      ? look(Forward, t('flow.output'), ROUTINE)
      : look(Inbox, t('common.outcome.deadLettered'), ROUTINE);
  if (!('message' in event) || event.message === undefined) return undefined;
  const { message } = event;
  const name = `m${message}`;
  switch (event.type) {
    case 'taken':
      return {
        shape: { paint: NEUTRAL, text: name },
        title: t('group.mark.reads'),
        message,
        ...ROUTINE,
      };
    case 'booking-begun':
      return event.ms > (view.scenario.consumer?.bookingMs ?? 0)
        ? look(Hourglass, t('group.mark.slow', { name, wait: waitText(t, event.ms) }), { message })
        : look(Hourglass, t('group.mark.books', { name }), { message, ...ROUTINE });
    case 'booking-failed':
      if (event.next === 'retry')
        return look(TriangleAlert, t('group.mark.fails', { name, count: times }), { message });
      return event.next === 'skip'
        ? { shape: cell('lost', name), title: t('group.mark.skipped'), tone: 'lost', message }
        : { shape: cell('deadLettered', name), title: t('group.mark.deadLettered'), message };
    case 'booked':
      return ofBooking(view, t, event, times);
    default:
      return undefined;
  }
}

function ofBooking(view: RunView, t: Translator, event: EventOf<'booked'>, count: number): EventLook {
  const { message } = event;
  const text = `m${message}`;
  const told = (tone: OutcomeKind, title: string): EventLook => ({
    shape: cell(tone, text),
    title,
    tone,
    message,
  });
  if (event.ignored) return told('deduplicated', t('group.mark.ignored', { count }));
  if (view.consumer.isExtraBooking(event)) return told('duplicated', t('group.mark.bookedAgain', { count }));
  if (view.judge.listsOf(message).ledger.includes('phantom'))
    return told('phantom', t('flow.booking.phantom'));
  return { shape: { paint: OUTCOMES.stored.svg, text }, title: t('group.mark.booked'), message, ...ROUTINE };
}

function ofCommit({ group }: RunView, t: Translator, event: RunEvent): EventLook | undefined {
  switch (event.type) {
    case 'commit-sent':
      return look(Bookmark, t('group.mark.commitSent'), ROUTINE);
    case 'commit-held':
      return look(CirclePause, t('group.mark.commitHeld'));
    case 'commit-thrown':
      return look(Hand, t('group.mark.commitRefused'), { detail: event.error, message: event.message });
    case 'group-offset':
      return look(Bookmark, t('group.mark.commit'), {
        detail: t('flow.offset', { offset: String(event.offset) }),
        ...ROUTINE,
      });
    case 'commit-ended': {
      const { answer, heard } = event;
      const about = {
        detail: heard ?? answer ?? undefined,
        message: group.commitOf(event.commit)?.messages.at(-1),
      };
      if (answer === null && heard === null)
        return look(Bookmark, t('group.mark.commit'), { ...about, ...ROUTINE });
      if (answer === null)
        return look(Bookmark, t(`group.mark.${heard ? 'storedWithError' : 'answerLost'}`), about);
      return about.detail
        ? look(Hand, t('group.mark.commitRefused'), about)
        : look(Unplug, t('group.mark.commitLost'), about);
    }
    default:
      return undefined;
  }
}
