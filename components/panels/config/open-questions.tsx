import { ChevronRight } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { assume, useCheckedConfig } from '@/components/state/checked-config';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { leavesOutImports, withImportsLeftOut } from '@/lib/features/config/assumptions';
import type { CheckedClient } from '@/lib/features/config/behaviour';
import type { ConsumerFix } from '@/lib/features/config/consumer-fix';
import { versionText } from '@/lib/features/config/describe';
import type { Fix } from '@/lib/features/config/fix';
import { chosenOf, type Judged } from '@/lib/features/config/judged';
import { GuaranteeBadge } from './answers';
import { FixDiff } from './fix-diff';
import { RemarkList, WireAdvice } from './remarks';

function Refusal({
  client,
  repair,
}: {
  client: CheckedClient;
  repair?: Fix | ConsumerFix | null;
}): ReactNode {
  const t = useTranslations('check');
  return (
    <Card aria-label={t('refusals')} className="shrink-0 last:grow">
      <div className="px-4 py-3">
        <h2 className="mb-1.5 font-semibold text-heading">{t('refusals')}</h2>
        <RemarkList remarks={client.refusals} />
      </div>
      {repair && (
        <FixDiff fix={repair} before={client.guarantee}>
          {t('notRun')}
        </FixDiff>
      )}
    </Card>
  );
}

/** Why there is no verdict, and what each release of the framework would give. */
function Undecided({ client }: { client: CheckedClient }): ReactNode {
  const t = useTranslations();
  const { undecided } = client;
  const isProducer = 'byVersion' in client;
  const byVersion = isProducer ? client.byVersion : [];
  if (undecided.length === 0) return null;
  return (
    <Card aria-label={t('check.undecided')} className="flex shrink-0 flex-col gap-3 px-4 py-3 last:grow">
      <div>
        <h2 className="mb-1.5 font-semibold text-heading">{t('check.undecided')}</h2>
        <RemarkList remarks={undecided} />
      </div>
      {byVersion.length > 0 && (
        <ul aria-label={t('check.byVersion')} className="flex flex-col gap-1.5">
          {byVersion.map((answer) => (
            <li key={answer.from}>
              <button
                type="button"
                onClick={() => assume({ frameworkVersion: answer.from })}
                className="flex w-full items-center gap-2.5 rounded-control border px-3 py-2.5 text-left font-semibold text-heading hover:border-strong"
              >
                <GuaranteeBadge guarantee={answer.guarantee} />
                {versionText(t, answer)}
                <span className="ml-auto shrink-0 font-normal text-label text-muted">
                  {t('check.assume')}
                </span>
                <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />
              </button>
            </li>
          ))}
        </ul>
      )}
      <WireAdvice>{t(isProducer ? 'check.seeTheWire' : 'check.reading.tryIt')}</WireAdvice>
    </Card>
  );
}

/** Asks for each placeholder that has no value, and keeps those that were answered open to change. */
export function Variables({
  client: { missing },
  variables,
}: Pick<Judged, 'variables'> & { client: CheckedClient }): ReactNode {
  const t = useTranslations('check');
  const { options } = useCheckedConfig();
  if (variables.length === 0) return null;
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget).getAll('value').map((value) => String(value).trim());
    const pairs = variables.map(({ name }, index) => [name, typed[index]]);
    const given = Object.fromEntries(pairs.filter(([, value]) => value));
    assume(withImportsLeftOut({ variables: given }, leavesOutImports(options)));
  };
  return (
    <Card aria-label={t('missing')} className="shrink-0 px-4 py-2.5 last:grow">
      {missing.length > 0 && (
        <>
          <h2 className="mb-1 font-semibold text-heading">{t('missing')}</h2>
          <RemarkList remarks={missing} className="mb-2.5" />
        </>
      )}
      <form onSubmit={submit} className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        {variables.map(({ name, label }) => (
          <label key={name} className="flex min-w-0 items-center gap-2 font-mono text-label">
            <span className="truncate">{label}</span>
            <input
              name="value"
              defaultValue={options.variables?.[name]}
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

/** What stands between a file and its verdict. */
export function OpenQuestions({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations('present.fix');
  const { role, repair, consumerRepair, variables } = judged;
  const client = chosenOf(judged);
  if (!client) return null;
  return (
    <>
      {client.refusals.length > 0 && (
        <Refusal client={client} repair={role === 'consumer' ? consumerRepair : repair} />
      )}
      {role === 'producer' && repair && client.refusals.length === 0 && (
        <Card className="shrink-0 *:border-0">
          <FixDiff fix={repair} before={client.guarantee}>
            {t('flush')} {t('noRun')}
          </FixDiff>
        </Card>
      )}
      <Undecided client={client} />
      <Variables client={client} variables={variables} />
    </>
  );
}
