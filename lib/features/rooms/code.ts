/** Without 0, O, 1, I and L, which are mistaken for each other from the back of a room. */
export const CODE_LETTERS = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';
export const CODE_LENGTH = 5;

/** A code as people type it: in any case, and with blanks or dashes. */
export function codeAsTyped(typed: string): string {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, '');
}
