/** Binary search in a list where all matches come last. Gives the list's length if there is none. */
export function firstIndex<Item>(items: readonly Item[], matches: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (matches(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}
