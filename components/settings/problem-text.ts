import type { Translator } from '@/lib/i18n';
import type { KeyPath, RuleCode, ScenarioProblem } from '@/lib/scenario/problem';

/** The first of these broken rules that lies at or under `path`, in the user's language. */
export function problemAt(
  t: Translator,
  problems: ScenarioProblem[],
  path: KeyPath = [],
): string | undefined {
  const found = problems.find((problem) => path.every((key, depth) => problem.path[depth] === key));
  return found && t(`settings.rule.${found.code as RuleCode}`);
}
