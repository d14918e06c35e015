const GAP = 3;

export const indented = (lines: string[], by = 2): string[] => lines.map((line) => ' '.repeat(by) + line);

/** The lines of a table whose cells begin below each other. */
export function columns(table: string[][]): string[] {
  const widths: number[] = [];
  for (const row of table)
    for (const [column, text] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, text.length);
  return table.map((row) =>
    row
      .map((text, column) => text.padEnd((widths[column] ?? 0) + GAP))
      .join('')
      .trimEnd(),
  );
}
