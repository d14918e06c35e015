/** The lines that are not blank, trimmed, each with its number. One by one, so that a caller can stop at its limit. */
export function* linesOf(bytes: Uint8Array): Generator<{ text: string; line: number }> {
  const all = new TextDecoder().decode(bytes);
  let line = 1;
  let at = 0;
  for (const { 0: text, index } of all.matchAll(/\S(?:[^\r\n]*\S)?/g)) {
    for (; at < index; at++) if (all[at] === '\n' || (all[at] === '\r' && all[at + 1] !== '\n')) line++;
    at += text.length;
    yield { text, line };
  }
}
