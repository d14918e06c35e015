import type { FormEvent, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import type { Fix } from '@/lib/config/fix';
import type { ProducerCheck } from '@/lib/config/types';
import { FindingList } from './evidence';
import { FixDiff } from './fix-diff';
import { assume, useSession } from './session';

export function Refusal({ producer, repair }: { producer: ProducerCheck; repair?: Fix | null }): ReactNode {
  const t = useTranslations('check');
  return (
    <Card aria-label={t('refusals')} className="shrink-0">
      <div className="px-4 py-3">
        <h2 className="mb-1.5 font-semibold text-heading">{t('refusals')}</h2>
        <FindingList findings={producer.refusals} />
      </div>
      {repair && (
        <FixDiff fix={repair} before={producer.guarantee}>
          {t('notRun')}
        </FixDiff>
      )}
    </Card>
  );
}

/** Asks for each placeholder that has no value, and keeps those that were answered open to change. */
export function Variables({ producer }: { producer: ProducerCheck }): ReactNode {
  const t = useTranslations('check');
  const { variables = {} } = useSession().options;
  const names = [
    ...new Set([...Object.keys(variables), ...producer.missing.flatMap(({ detail }) => detail ?? [])]),
  ];
  if (names.length === 0) return null;
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    assume({ variables: Object.fromEntries(typed.filter(([, value]) => value !== '')) });
  };
  return (
    <Card aria-label={t('missing')} className="shrink-0 px-4 py-2.5">
      {producer.missing.length > 0 && (
        <>
          <h2 className="mb-1 font-semibold text-heading">{t('missing')}</h2>
          <FindingList findings={producer.missing} className="mb-2.5" />
        </>
      )}
      <form onSubmit={submit} className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        {names.map((name) => (
          <label key={name} className="flex min-w-0 items-center gap-2 font-mono text-label">
            <span className="truncate">{name}</span>
            <input
              name={name}
              defaultValue={variables[name]}
              autoComplete="off"
              spellCheck={false}
              className="h-7 w-28 rounded-control border border-strong bg-card px-2"
            />
          </label>
        ))}
        <Button type="submit" size="small">
          {t('use')}
        </Button>
      </form>
    </Card>
  );
}
