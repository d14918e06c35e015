import type { EventOf, RunEvent, SentBatch } from '@/lib/events/types';
import type { Translator } from '@/lib/i18n';
import type { story as texts } from '@/lib/i18n/en/story';
import type { ListOf, VerdictPart } from '@/lib/scenario/types';
import type { Attempt, Trace } from '@/lib/view/requests';
import type { RunView } from '@/lib/view/run-view';

export type StepKind = keyof typeof texts.step;
export type Tone = ListOf<VerdictPart> | 'deduplicated';

/** Values from the wire under Kafka's own names, which no language translates. Null: the request has none. */
export type Facts = Record<string, string | number | null | undefined>;

export interface Step {
  kind: StepKind;
  /** One of the view's own objects. */
  event: RunEvent;
  text: string;
  tone?: Tone;
  facts?: Facts;
  /** Nothing about it needs explaining, so where room is short its title will do. */
  routine?: boolean;
}

/** One try of the application, with the attempts that its client made for it. */
export interface Go {
  begun: EventOf<'unit-begun'>;
  attempts: Attempt[];
}

/** One message's story while its events are being read in order. */
export class Telling {
  readonly steps: Step[] = [];
  /** The application's goes at the message, oldest first. */
  readonly goes: Go[] = [];
  /** The go whose outcome the application does not know yet. */
  pending: Go | undefined;
  /** The latest attempt of any go. */
  latest: Attempt | undefined;
  readonly toldAsStored = new Set<Attempt>();

  constructor(
    readonly view: RunView,
    readonly message: number,
    readonly t: Translator,
  ) {}

  add(
    kind: StepKind,
    event: RunEvent,
    text: string,
    more: Pick<Step, 'tone' | 'facts' | 'routine'> = {},
  ): void {
    this.steps.push({ kind, event, text, ...more });
  }

  last(...kinds: StepKind[]): Step | undefined {
    return this.steps.findLast(({ kind }) => kinds.includes(kind));
  }

  isOn<Part extends VerdictPart>(part: Part, list: ListOf<Part>): boolean {
    return (this.view.judge.listsOf(this.message)[part] as string[]).includes(list);
  }

  attemptIn(trace: Trace): Attempt | undefined {
    return trace.attempts.find(({ batch }) => batch.messages.includes(this.message));
  }
}

export function batchFacts({ producerId, epoch, sequence }: SentBatch): Facts {
  return producerId < 0
    ? { 'producer id': null, sequence: null }
    : { 'producer id': producerId, epoch, sequence };
}
