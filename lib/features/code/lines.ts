/** A nested list is indented, and `false` is left out. */
export type Line = string | false | Line[];

export function program(lines: Line[], step = '  ', indent = ''): string {
  return lines
    .filter((line) => line !== false)
    .map((line) => (Array.isArray(line) ? program(line, step, indent + step) : `${line && indent}${line}\n`))
    .join('');
}

export function when(condition: boolean, ...lines: Line[]): Line[] {
  return condition ? lines : [];
}
