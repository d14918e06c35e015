import type { ChipContent } from '@/components/pictures/marks/chip';
import type { OutcomeKind } from '@/components/ui/outcome';
import type { RunEvent } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';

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
    /** The consumer's events that steps of the story stand on. */
    readonly told: ReadonlySet<RunEvent>,
  ) {}

  /** A mark is strong unless `rest` says otherwise. */
  add(event: RunEvent, lane: Lane, shape: Mark['shape'], rest: Partial<Mark> = {}): Mark {
    const mark: Mark = { events: [event], lane, shape, strong: true, ...rest };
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
