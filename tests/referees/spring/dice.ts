import fc from 'fast-check';

/** Draws from one of fast-check's seeded generators. */
export class Dice {
  private constructor(private readonly generate: fc.GeneratorValue) {}

  static many(seed: number, count: number): Dice[] {
    return fc.sample(fc.noBias(fc.gen()), { seed, numRuns: count }).map((generate) => new Dice(generate));
  }

  upTo(max: number): number {
    return this.generate(fc.nat, max);
  }

  chance(percent: number): boolean {
    return this.upTo(99) < percent;
  }

  pick<Item>(...items: Item[]): Item {
    return items[this.upTo(items.length - 1)];
  }

  /** Between `least` and `most` of the items, in any order. */
  some<Item>(items: Item[], least: number, most: number): Item[] {
    const left = [...items];
    return Array.from({ length: Math.min(items.length, least + this.upTo(most - least)) }, () =>
      left.splice(this.upTo(left.length - 1), 1),
    ).flat();
  }

  times<Item>(least: number, most: number, draw: () => Item): Item[] {
    return Array.from({ length: least + this.upTo(most - least) }, draw);
  }
}
