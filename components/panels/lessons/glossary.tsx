import type { ReactNode } from 'react';
import { useLocale } from 'use-intl';
import { GLOSSARY } from '@/lib/features/lessons/glossary';

export function useGlossary(): { term: string; meaning: string }[] {
  const locale = useLocale();
  return GLOSSARY.map(({ term, meaning }) => ({ term: term[locale], meaning: meaning[locale] })).sort(
    (a, b) => a.term.localeCompare(b.term, locale),
  );
}

export function Glossary(): ReactNode {
  return (
    <dl className="columns-xs gap-8">
      {useGlossary().map(({ term, meaning }) => (
        <div key={term} className="break-inside-avoid pb-3">
          <dt className="font-semibold">{term}</dt>
          <dd className="text-muted">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
