import type { VerdictPart } from '@/lib/core/scenario/types';
import { type MessageFacts, noFacts, type Parts, presenceIn, RULES, type Rule } from './facts';
import { invariant } from './not-judged';
import type { Counters, Verdict } from './types';

export type MessageLists = { [Part in VerdictPart]: (keyof (typeof RULES)[Part])[] };

type Totals = Omit<Counters, 'retries' | 'sent'>;

function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  map: (value: From) => To,
): Record<Key, To> {
  return Object.fromEntries(Object.entries<From>(record).map(([key, value]) => [key, map(value)])) as Record<
    Key,
    To
  >;
}

function rulesOf<List extends string>(rules: Record<List, Rule>): { list: List; rule: Rule }[] {
  return (Object.entries(rules) as [List, Rule][]).map(([list, rule]) => ({ list, rule }));
}

const [LOG, OUTPUT, LEDGER] = [rulesOf(RULES.log), rulesOf(RULES.output), rulesOf(RULES.ledger)];

/** The facts on every message, and totals that are kept up as the facts change. */
export class MessageTable {
  private readonly rows: MessageFacts[] = [];
  private readonly totals: Totals;
  private settled = false;

  constructor(private readonly parts: Parts) {
    this.totals = {
      ...mapValues(RULES.log, () => 0),
      acknowledged: 0,
      deduplicated: 0,
      copies: 0,
      extraCopies: 0,
      output: parts.output ? { lost: 0, duplicated: 0, phantom: 0, copies: 0 } : null,
      ledger: parts.ledger ? { ...mapValues(RULES.ledger, () => 0), bookings: 0, extraBookings: 0 } : null,
    };
  }

  get(message: number): Readonly<MessageFacts> | undefined {
    return this.rows[message - 1];
  }

  update(messages: readonly number[], change: (facts: MessageFacts, message: number) => void): void {
    for (const message of messages) {
      while (this.rows.length < message) this.rows.push(noFacts(this.parts));
      const facts = this.rows[message - 1];
      // Message 0 stands for a record that is not the run's.
      if (!facts) continue;
      this.count(facts, -1);
      change(facts, message);
      this.count(facts, 1);
    }
  }

  settle(): void {
    const untold = this.rows.findIndex(({ told }) => told === null);
    invariant(untold < 0, `message ${untold + 1} has no outcome`);
    for (const facts of this.rows) this.count(facts, -1);
    this.settled = true;
    for (const facts of this.rows) this.count(facts, 1);
  }

  /** Whether waiting could still change what becomes of a message: it has no ack, no copy or no effect. */
  isAnyMissing(): boolean {
    const { output, ledger } = this.parts;
    return this.rows.some(
      (facts) =>
        facts.told !== 'aborted' &&
        (facts.told !== 'success' ||
          facts.input.copies === 0 ||
          (output && RULES.output.lost(facts, true)) ||
          (ledger && RULES.ledger.lost(facts, true))),
    );
  }

  counters(): Omit<Counters, 'retries'> {
    const { output, ledger } = this.totals;
    return {
      ...this.totals,
      sent: this.rows.length,
      output: output && { ...output },
      ledger: ledger && { ...ledger },
    };
  }

  listsOf(message: number): MessageLists {
    const facts = this.get(message);
    const holding = <List extends string>(rules: { list: List; rule: Rule }[]): List[] =>
      rules.flatMap(({ list, rule }) => (facts && rule(facts, this.settled) ? list : []));
    return {
      log: holding(LOG),
      output: this.totals.output ? holding(OUTPUT) : [],
      ledger: this.totals.ledger ? holding(LEDGER) : [],
    };
  }

  verdict(): Verdict {
    const list = (rule: Rule): number[] => this.where((facts) => rule(facts, this.settled));
    return {
      log: mapValues(RULES.log, list),
      output: this.totals.output && mapValues(RULES.output, list),
      ledger: this.totals.ledger && mapValues(RULES.ledger, list),
    };
  }

  private where(test: (facts: MessageFacts) => boolean): number[] {
    const messages: number[] = [];
    this.rows.forEach((facts, index) => {
      if (test(facts)) messages.push(index + 1);
    });
    return messages;
  }

  private count(facts: MessageFacts, sign: 1 | -1): void {
    const { totals, settled } = this;
    for (const { list, rule } of LOG) if (rule(facts, settled)) totals[list] += sign;
    if (facts.acknowledged) totals.acknowledged += sign;
    if (facts.deduplicated) totals.deduplicated += sign;
    totals.copies += sign * facts.input.copies;
    totals.extraCopies += sign * Math.max(0, facts.input.copies - 1);
    if (totals.output) {
      for (const { list, rule } of OUTPUT) if (rule(facts, settled)) totals.output[list] += sign;
      totals.output.copies += sign * presenceIn(facts, 'output').copies;
    }
    if (totals.ledger) {
      for (const { list, rule } of LEDGER) if (rule(facts, settled)) totals.ledger[list] += sign;
      totals.ledger.bookings += sign * facts.bookings;
      totals.ledger.extraBookings += sign * Math.max(0, facts.bookings - 1);
    }
  }
}
