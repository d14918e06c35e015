import type { Messages, Translator } from '@/lib/i18n';

export type KeepProblem = keyof Messages['keep']['problem'];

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
