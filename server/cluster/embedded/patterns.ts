import { createRequire } from 'node:module';

export type Pattern = (text: string) => boolean;

/**
 * Matches whole texts by RE2, as Kafka does for subscriptions, so no pattern can keep the cluster busy. Undefined for one
 * that is not valid. The library is loaded on first use, and at once: a simulated clock would not wait for an import.
 */
export function compilePattern(source: string): Pattern | undefined {
  const { RE2JS, RE2JSSyntaxException }: typeof import('re2js') = createRequire(import.meta.url)('re2js');
  try {
    const pattern = RE2JS.compile(source);
    return (text) => pattern.matches(text);
  } catch (error) {
    if (error instanceof RE2JSSyntaxException) return undefined;
    throw error;
  }
}
