import type { z } from 'zod';
import { type KeyPath, pathText, type ScenarioProblem } from '@/lib/core/scenario/problem';
import type { Translator } from '@/lib/i18n';

/** `cause` goes on from the path, as in "steps[0].lead needs a text". */
export function problemAt(t: Translator, path: KeyPath, cause: string): ScenarioProblem {
  return { code: 'bad-value', path, message: `${pathText(path) || t('lessons.file.lesson')} ${cause}` };
}

function causeOf(t: Translator, issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return t('lessons.file.type', { expected: issue.expected });
    case 'invalid_value':
      return t('lessons.file.oneOf', { values: issue.values.join(', ') });
    case 'too_big':
      return t('lessons.file.atMost', { of: issue.origin, limit: Number(issue.maximum) });
    case 'too_small':
      return t('lessons.file.atLeast', { of: issue.origin, limit: Number(issue.minimum) });
    default:
      return t('lessons.file.noText');
  }
}

export function problemsOf(t: Translator, issue: z.core.$ZodIssue): ScenarioProblem[] {
  const path = issue.path as KeyPath;
  if (issue.code !== 'unrecognized_keys') return [problemAt(t, path, causeOf(t, issue))];
  return issue.keys.map((key) => problemAt(t, [...path, key], t('lessons.file.unknownKey')));
}

/** The readers of YAML and of scenarios speak English, so other languages put the kind of problem before that. */
export function introduced(t: Translator, { code, message }: ScenarioProblem): string {
  return t('lessons.file.quoted', { kind: code.replaceAll('-', ''), message });
}
