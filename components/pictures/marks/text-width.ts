const MONO_EM = 0.6;
const EM_BY_LETTERS: [RegExp, number][] = [
  [/[ iljI.,:;'’·\u00a0]/, 0.29],
  [/[tfr()-]/, 0.4],
  [/[mwMW…]/, 0.92],
  [/[A-ZÄÖÜ]/, 0.72],
  [/[0-9+–]/, 0.65],
];
const OTHER_EM = 0.6;

/** A slight overestimate for semibold Inter. Pictures are laid out without a browser, so nothing can measure. */
export function textWidth(text: string, size: number): number {
  let em = 0;
  for (const letter of text) em += EM_BY_LETTERS.find(([letters]) => letters.test(letter))?.[1] ?? OTHER_EM;
  return Math.ceil(em * size);
}

export function monoWidth(text: string, size: number): number {
  return Math.ceil(text.length * MONO_EM * size);
}
