export const MASK = '••••••';

/** Even the number of a name's parts is nobody's business. */
export function joinMasks(text: string): string {
  return text.replace(new RegExp(`(?<=${MASK})[._/-]${MASK}`, 'g'), '');
}

/** A text of which nothing shows, until a reader that has recognised a part cuts it free. */
export class Stencil {
  constructor(
    readonly text: string,
    /** For an audience: ids, and the names in keys, stay hidden too. */
    readonly discreet: boolean,
    private readonly free = new Uint8Array(text.length),
  ) {}

  show(start = 0, end = this.text.length): void {
    this.free.fill(1, start, end);
  }

  /** What is cut free in the part is free in the whole. */
  part(start: number, end = this.text.length): Stencil {
    return new Stencil(this.text.slice(start, end), this.discreet, this.free.subarray(start, end));
  }

  /** The part that a group of a pattern with the flag `d` has matched; empty if it has not. */
  group(match: RegExpMatchArray, name: string): Stencil {
    const [start, end] = match.indices?.groups?.[name] ?? [0, 0];
    return this.part(start, end);
  }

  /** Shows the quotes at both ends, and gives what lies between them. */
  insideQuotes(): Stencil {
    this.show(0, 1);
    this.show(this.text.length - 1);
    return this.part(1, this.text.length - 1);
  }

  trimmed(): Stencil {
    return this.part(this.text.length - this.text.trimStart().length, this.text.trimEnd().length);
  }

  lines(): Stencil[] {
    return Array.from(this.text.matchAll(/[^\r\n]+/g), ({ 0: line, index }) =>
      this.part(index, index + line.length),
    );
  }

  /** Line for line. The mask has one length, whatever it covers. */
  toString(): string {
    const parts: string[] = [];
    for (let start = 0, end = 0; start < this.text.length; start = end) {
      while (end < this.text.length && this.free[end] === this.free[start]) end += 1;
      const run = this.text.slice(start, end);
      parts.push(this.free[start] ? run : run.replace(/[^ \t\r\n](?:[^\r\n]*[^ \t\r\n])?/g, MASK));
    }
    return joinMasks(parts.join(''));
  }
}
