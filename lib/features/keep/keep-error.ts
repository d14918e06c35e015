import type { ScenarioProblem } from '@/lib/core/scenario/problem';
import { scenarioProblemText } from '@/lib/explain/wording/problems';
import type { Messages, Translator } from '@/lib/i18n';

export type KeepProblem = keyof Messages['keep']['problem'];

/** Why a stored form cannot be read or written. The message is an English detail, such as a line and a key. */
export class KeepError extends Error {
  override readonly name = 'KeepError';

  constructor(
    readonly problem: KeepProblem,
    detail = '',
    readonly causes: ScenarioProblem[] = [],
  ) {
    super(detail);
  }

  describe(t: Translator): string {
    return `${t(`keep.problem.${this.problem}`)}${this.message && ` (${this.message})`}`;
  }
}

/** For a page: what is wrong with a scenario is in its language too. */
export function keepErrorText(t: Translator, error: KeepError): string {
  if (error.causes.length === 0) return error.describe(t);
  return [
    t(`keep.problem.${error.problem}`),
    ...error.causes.map((cause) => scenarioProblemText(t, cause)),
  ].join('\n');
}
