import { distance } from 'fastest-levenshtein';

const bare = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** The known name that `typed` most likely stands for: a slip, another spelling, or a shortened form. */
export function closestName(typed: string, known: readonly string[]): string | undefined {
  const wanted = bare(typed.slice(0, 100));
  const [nearest] = known.toSorted((a, b) => distance(wanted, bare(a)) - distance(wanted, bare(b)));
  if (nearest && distance(wanted, bare(nearest)) <= Math.max(2, wanted.length / 3)) return nearest;
  return wanted.length >= 4 ? known.find((name) => bare(name).includes(wanted.slice(0, 9))) : undefined;
}

export function withSuggestion(message: string, typed: unknown, known: readonly string[]): string {
  const suggestion = typeof typed === 'string' ? closestName(typed, known) : undefined;
  return suggestion ? `${message}; did you mean "${suggestion}"?` : message;
}
