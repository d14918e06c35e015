import type { Translator } from '@/lib/i18n';
import type { keep as texts } from '@/lib/i18n/en/keep';

export type KeepProblem = keyof typeof texts.problem;

/** Why a stored form cannot be read or written. The message is an English detail, such as a line and a key. */
export class KeepError extends Error {
  override readonly name = 'KeepError';

  constructor(
    readonly problem: KeepProblem,
    detail = '',
  ) {
    super(detail);
  }

  describe(t: Translator): string {
    return `${t(`keep.problem.${this.problem}`)}${this.message && ` (${this.message})`}`;
  }
}
