/** Each number once, in rising order. */
export function ascending(...lists: Iterable<number>[]): number[] {
  const numbers: number[] = [];
  for (const list of lists) for (const number of list) numbers.push(number);
  const isRising = numbers.every((number, at) => at === 0 || number > (numbers[at - 1] as number));
  return isRising ? numbers : [...new Set(numbers)].sort((a, b) => a - b);
}

/** The key's value, which `make` gives if the map has none yet. */
export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** Binary search in a list where all matches come last. Gives the list's length if there is none. */
export function firstIndex<Item>(
  items: readonly Item[],
  matches: (item: Item, index: number) => boolean,
): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (matches(items[middle] as Item, middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Map.groupBy, which Node 20 lacks. */
export function groupedBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrAdd(groups, keyOf(item), () => []).push(item);
  return groups;
}
