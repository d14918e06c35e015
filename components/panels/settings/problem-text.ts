import type { KeyPath, ScenarioProblem } from '@/lib/core/scenario/problem';
import type { Translator } from '@/lib/i18n';

/** The first of these broken rules that lies at or under `path`, in the user's language. */
export function problemAt(
  t: Translator,
  problems: ScenarioProblem[],
  path: KeyPath = [],
): string | undefined {
  const found = problems.find((problem) => path.every((key, depth) => problem.path[depth] === key));
  return found && t(`settings.rule.${found.code}`, { bound: found.bound ?? 0 });
}
