import { ascending } from '@/lib/collections';
import type { Emit } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { range } from '@/lib/range';
import { usesOwnFolder } from '../command';
import type { RecordNumbers } from '../record-numbers';
import type { ServicePlan } from './plan';
import type { Shell } from './shell';

const MOST_IDS_SHOWN = 5;
const QUESTIONS = ['booked', 'accepted'] as const;

type Question = (typeof QUESTIONS)[number];

export function idList(ids: Iterable<string>): string {
  const all = [...new Set(ids)];
  const shown = all.slice(0, MOST_IDS_SHOWN).map((id) => JSON.stringify(id.slice(0, 60)));
  return shown.join(', ') + (all.length > shown.length ? ' and more' : '');
}

function countsOf<Item>(items: Item[]): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Each item as often as it is in `items` beyond `others`. */
function surplus<Item>(items: Item[], others: Item[]): Item[] {
  const known = countsOf(others);
  return [...countsOf(items)].flatMap(([item, count]) =>
    range(1, count - (known.get(item) ?? 0)).map(() => item),
  );
}

/** What `--booked` and `--accepted` say of the world outside Kafka. */
export class Truth {
  /** Why the latest asking got no answer. A table may be missing or locked for a while. */
  private failure: string | undefined;
  private readonly answers: Record<Question, string[]> = { booked: [], accepted: [] };
  private told: number[] = [];
  /** Askings take turns, so that an older answer never follows a newer one. */
  private latest = Promise.resolve(false);

  constructor(
    private readonly plan: ServicePlan,
    private readonly shell: Shell,
    private readonly numbers: RecordNumbers,
    private readonly emit: Emit,
  ) {}

  /** There is no answer, or something that was accepted has not reached the proxy. */
  get isIncomplete(): boolean {
    return this.failure !== undefined || this.unknownIn('accepted').length > 0;
  }

  /** An earlier run's rows would hide a loss, or pass for one. A run's own folder can hold none. */
  async refuseLeftovers(): Promise<void> {
    const { booked, accepted, before, isOneOfMany } = this.plan;
    const commands = { booked, accepted: isOneOfMany && !before ? accepted : undefined };
    for (const [question, command] of Object.entries(commands)) {
      if (command === undefined || usesOwnFolder(command)) continue;
      const { lines = [] } = await this.shell.ask(`--${question}`, command);
      if (lines.length === 0) continue;
      throw new NotJudgedError(
        `--${question} prints ${idList(lines)} before the service has started. It must print nothing but ids, and each run must begin without any: empty the data with --before, or keep it in {dir}.`,
      );
    }
  }

  /** Gives whether an answer has changed. `after` is the instance that has just ended. */
  ask(after?: number): Promise<boolean> {
    this.latest = this.latest.then(async () => {
      const hasChanged = await this.askAll(() => true);
      if (this.failure === undefined) this.tell(after);
      if (this.plan.input) this.refuseUnknown();
      return hasChanged;
    });
    return this.latest;
  }

  /**
   * Once the service has ended. If it was asked just before, this may only add to that answer: the commands may
   * need the service itself.
   */
  async askLast(wasJustAsked: boolean): Promise<void> {
    await this.latest;
    const hadAnswer = wasJustAsked && this.failure === undefined;
    await this.askAll((lines, before) => !hadAnswer || surplus(before, lines).length === 0);
    if (this.failure !== undefined && !hadAnswer) throw new NotJudgedError(this.failure);
  }

  /** Once nothing more can reach the proxy. */
  conclude(): void {
    const { numbers, plan } = this;
    for (const id of new Set(this.unknownIn('accepted'))) numbers.ofUnsent(id);
    if (plan.accepted !== undefined)
      this.emit({ type: 'accepted', messages: ascending(this.messagesIn('accepted')) });
    this.refuseUnknown();
    this.tell();
  }

  private async askAll(isCredible: (lines: string[], before: string[]) => boolean): Promise<boolean> {
    let hasChanged = false;
    let failure: string | undefined;
    for (const question of QUESTIONS) {
      const command = this.plan[question];
      const printed = command === undefined ? undefined : await this.shell.ask(`--${question}`, command);
      const before = this.answers[question];
      failure ??= printed?.failure;
      if (!printed?.lines || !isCredible(printed.lines, before)) continue;
      hasChanged ||= printed.lines.length !== before.length || surplus(printed.lines, before).length > 0;
      this.answers[question] = printed.lines;
    }
    this.failure = failure;
    return hasChanged;
  }

  private tell(after?: number): void {
    if (this.plan.booked === undefined) return;
    const booked = this.messagesIn('booked').sort((a, b) => a - b);
    const [messages, gone] = [surplus(booked, this.told), surplus(this.told, booked)];
    this.told = booked;
    if (after || messages.length + gone.length > 0)
      this.emit({ type: 'ledger-read', messages, gone, ...(after && { after }) });
  }

  private messagesIn(question: Question): number[] {
    return this.answers[question].flatMap((id) => this.numbers.withId(id));
  }

  private unknownIn(question: Question): string[] {
    return this.answers[question].filter((id) => this.numbers.withId(id).length === 0);
  }

  private refuseUnknown(): void {
    const unknown = this.unknownIn('booked');
    if (unknown.length === 0) return;
    const example = this.numbers.idTexts.get(1);
    throw new NotJudgedError(
      `--booked prints ${idList(unknown)}, which is no message's id. It must print one id a line${example ? `, such as ${example},` : ''} and nothing else.`,
    );
  }
}
