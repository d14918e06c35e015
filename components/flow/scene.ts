import type { LucideIcon } from 'lucide-react';
import { type ChipContent, NEUTRAL } from '@/components/marks/chip';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import type { RunEvent } from '@/lib/events/types';
import type { Translator } from '@/lib/i18n';
import type { RunView } from '@/lib/view/run-view';

/** A number is a broker. */
export type Lane = 'producer' | 'network' | 'consumer' | number;

/** One thing that happened, on one lane. */
export interface Mark {
  /** The events that it stands for; the first gives its time. */
  events: [RunEvent, ...RunEvent[]];
  lane: Lane;
  /** A request leaves from a dot, and an answer ends in a bare arrow tip. */
  shape: ChipContent | 'dot' | 'tip';
  /** Part of the story being told. Others are drawn faintly and without labels. */
  strong: boolean;
  message?: number;
  title?: string;
  detail?: string;
  /** The colour of its title. */
  tone?: OutcomeKind;
  /** The lane that an arrow from here is bound for. */
  sendsTo?: Lane;
  arrow?: { from: Mark; kind: 'request' | 'answer' | 'read'; lost?: boolean };
  /** What the producer did since an earlier mark. */
  wait?: { since: Mark; text: string; filled: boolean };
  /** Its symbol says enough, where there is no room for its title. */
  minor?: boolean;
  /** Its title, even where that is left out. */
  hint?: string;
  steps?: number[];
}

/** The marks of one diagram, while they are being collected in the order of events. */
export class Scene {
  readonly marks: Mark[] = [];
  /** By request: the mark that it has reached. */
  readonly reached = new Map<number, Mark>();

  constructor(
    readonly view: RunView,
    readonly t: Translator,
    readonly focus: number | null,
  ) {}

  add(mark: Mark): Mark {
    this.marks.push(mark);
    return mark;
  }

  /** Whether these messages are the ones in focus; without a focus, whether there is something to tell. */
  isStrong(messages: readonly number[], noteworthy: boolean): boolean {
    return this.focus === null ? noteworthy : messages.includes(this.focus);
  }

  /** Which of them a click selects. */
  pick(messages: readonly number[]): number | undefined {
    return messages.find((message) => message === this.focus) ?? messages[0];
  }
}

export function symbol(Icon: LucideIcon, outcome?: OutcomeKind): ChipContent {
  return { Icon, paint: outcome ? OUTCOMES[outcome].svg : NEUTRAL, round: true };
}

export function cell(outcome: OutcomeKind, text: string): ChipContent {
  return { Icon: OUTCOMES[outcome].Icon, paint: OUTCOMES[outcome].svg, text };
}
