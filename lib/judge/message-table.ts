import type { Scenario, VerdictPart } from '@/lib/scenario/types';
import { type MessageFacts, noFacts, RULES } from './facts';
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

const LOG_RULES = Object.entries(RULES.log) as [keyof typeof RULES.log, typeof RULES.log.lost][];

/** The facts on every message, and totals that are kept up as the facts change. */
export class MessageTable {
  private readonly rows: MessageFacts[] = [];
  private readonly totals: Totals;
  private settled = false;

  constructor({ consumer }: Scenario) {
    this.totals = {
      ...mapValues(RULES.log, () => 0),
      acknowledged: 0,
      deduplicated: 0,
      copies: 0,
      extraCopies: 0,
      output: consumer?.output ? { lost: 0, duplicated: 0, copies: 0 } : null,
      ledger: consumer ? { lost: 0, duplicated: 0, phantom: 0, bookings: 0, extraBookings: 0 } : null,
    };
  }

  get(message: number): Readonly<MessageFacts> | undefined {
    return this.rows[message - 1];
  }

  update(messages: readonly number[], change: (facts: MessageFacts, message: number) => void): void {
    for (const message of messages) {
      while (this.rows.length < message) this.rows.push(noFacts(this.totals.output !== null));
      const facts = this.rows[message - 1];
      if (!facts) continue;
      this.count(facts, -1);
      change(facts, message);
      this.count(facts, 1);
    }
  }

  settle(): void {
    for (const facts of this.rows) this.count(facts, -1);
    this.settled = true;
    for (const facts of this.rows) this.count(facts, 1);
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
    const holding = <List extends string>(rules: Record<List, typeof RULES.log.lost>): List[] =>
      facts ? (Object.keys(rules) as List[]).filter((list) => rules[list](facts, this.settled)) : [];
    return {
      log: holding(RULES.log),
      output: this.totals.output ? holding(RULES.output) : [],
      ledger: this.totals.ledger ? holding(RULES.ledger) : [],
    };
  }

  verdict(): Verdict {
    const list = (rule: typeof RULES.log.lost): number[] => this.where((facts) => rule(facts, this.settled));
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
    for (const [list, rule] of LOG_RULES) if (rule(facts, settled)) totals[list] += sign;
    if (facts.acknowledged) totals.acknowledged += sign;
    if (facts.deduplicated) totals.deduplicated += sign;
    totals.copies += sign * facts.input.copies;
    totals.extraCopies += sign * Math.max(0, facts.input.copies - 1);
    if (totals.output) {
      if (RULES.output.lost(facts, settled)) totals.output.lost += sign;
      if (RULES.output.duplicated(facts, settled)) totals.output.duplicated += sign;
      totals.output.copies += sign * (facts.output?.copies ?? 0);
    }
    if (totals.ledger) {
      if (RULES.ledger.lost(facts, settled)) totals.ledger.lost += sign;
      if (RULES.ledger.duplicated(facts, settled)) totals.ledger.duplicated += sign;
      if (RULES.ledger.phantom(facts, settled)) totals.ledger.phantom += sign;
      totals.ledger.bookings += sign * facts.bookings;
      totals.ledger.extraBookings += sign * Math.max(0, facts.bookings - 1);
    }
  }
}
