import type { z } from 'zod';
import type { ProblemFacts, ScenarioProblem } from '@/lib/core/scenario/problem';
import { pathText } from '@/lib/core/scenario/problem';
import { closestName } from '@/lib/core/scenario/suggest';
import type { Translator } from '@/lib/i18n';

const MOST_CHOICES = 16;

/** YAML's aliases can make a list or a map that holds itself. */
function shown(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? '[…]' : '{…}';
  return String(value).slice(0, 60);
}

function demandText(t: Translator, issue: z.core.$ZodIssue, value: unknown): string {
  const choices = ('values' in issue && issue.values) || ('options' in issue && issue.options);
  if (Array.isArray(choices)) {
    const suggestion =
      typeof value === 'string' && choices.length > 5 && closestName(value, choices.map(String));
    if (suggestion) return t('settings.problem.suggestion', { suggestion });
    if (choices.length <= MOST_CHOICES) return t('settings.problem.oneOf', { choices: choices.join(', ') });
  }
  if (issue.code === 'too_small') return t('settings.problem.atLeast', { limit: Number(issue.minimum) });
  if (issue.code === 'too_big') return t('settings.problem.atMost', { limit: Number(issue.maximum) });
  return t('settings.problem.type', { expected: issue.code === 'invalid_type' ? issue.expected : 'other' });
}

function factsText(t: Translator, facts: ProblemFacts): string {
  if (facts.of === 'text') return t(`settings.problem.flaw.${facts.flaw}`, { detail: facts.detail ?? '' });
  if (facts.of === 'value') {
    const { issue, value } = facts;
    const found =
      value === undefined
        ? t('settings.problem.missing')
        : t('settings.problem.found', { value: shown(value) });
    return `${found} ${demandText(t, issue, value)}`;
  }
  const { home, suggestion, known } = facts;
  const advice = suggestion
    ? t('settings.problem.suggestion', { suggestion })
    : t('settings.problem.oneOf', { choices: known.join(', ') });
  return `${t('settings.problem.unknownKey')} ${home ? t('settings.problem.home', { home }) : advice}`;
}

/** Such as "Line 3, producer.acks: 2 does not fit. Possible here: 0, 1, all." */
export function scenarioProblemText(
  t: Translator,
  { code, path, line, facts, bound = 0 }: ScenarioProblem,
): string {
  const place = [line && t('settings.problem.line', { line: String(line) }), pathText(path).slice(0, 100)]
    .filter(Boolean)
    .join(', ');
  const cause = facts ? factsText(t, facts) : t(`settings.rule.${code}`, { bound });
  return place ? `${place}: ${cause}` : cause;
}
