import { CodeXml } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { problemAt } from '@/components/panels/settings/problem-text';
import { CopyButton } from '@/components/ui/copy-button';
import { ToolPopover } from '@/components/ui/popover';
import { Segmented } from '@/components/ui/segmented';
import { CLIENTS as PROFILES } from '@/lib/core/clients/profile';
import { producerProblems } from '@/lib/core/scenario/client-rules';
import { consumerProblems } from '@/lib/core/scenario/consumer-rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { CLIENTS, type Client, type Snippets, snippetsFor } from '@/lib/features/code/snippets';

function File({ name, text }: Snippets['files'][number]): ReactNode {
  const shown = useRef<HTMLPreElement>(null);
  return (
    <section aria-label={name} className="rounded-control border not-first:mt-3">
      <div className="sticky top-0 flex items-center justify-between rounded-t-control border-b bg-card py-1 pr-1 pl-3">
        <h3 className="font-medium font-mono text-label">{name}</h3>
        <CopyButton text={text} shownIn={shown} />
      </div>
      <pre
        ref={shown}
        className="wrap-anywhere whitespace-pre-wrap rounded-b-control bg-page px-3 py-2 font-mono text-fact/4"
      >
        {text}
      </pre>
    </section>
  );
}

function Code({ scenario, client }: { scenario: Scenario; client: Client }): ReactNode {
  const t = useTranslations();
  const refusal = problemAt(t, [...producerProblems(scenario), ...consumerProblems(scenario)]);
  if (refusal) return <p role="alert">{refusal}</p>;
  const { files, notes } = snippetsFor(scenario, client);
  return (
    <div className="flex min-h-0 flex-1 gap-4 max-md:flex-col">
      <div key={client} className="min-w-0 flex-1 overflow-y-auto">
        {files.map((file) => (
          <File key={file.name} {...file} />
        ))}
      </div>
      <aside className="shrink-0 overflow-y-auto text-label max-md:max-h-32 md:w-60">
        <h3 className="font-semibold text-body">{t('code.differences')}</h3>
        <ul className="divide-y text-muted">
          {notes.map((note) => (
            <li key={note} className="py-1.5">
              {t(`code.note.${note}`)}
            </li>
          ))}
        </ul>
      </aside>
    </div>
  );
}

export function CodePopover({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations('code');
  const [chosen, setClient] = useState<Client>();
  const client = chosen ?? (PROFILES[scenario.client].name as Client);

  return (
    <ToolPopover
      label={t('title')}
      icon={CodeXml}
      name={t('open')}
      className="flex h-[620px] w-[960px] flex-col gap-3"
    >
      <div className="flex shrink-0 flex-wrap items-center gap-3">
        <h2 className="font-semibold text-heading">{t('title')}</h2>
        <Segmented label={t('client')} value={client} options={CLIENTS} onChange={setClient} />
      </div>
      <Code scenario={scenario} client={client} />
    </ToolPopover>
  );
}
