'use client';

import { CircleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRun } from '@/components/run/runs';
import { errorText, ServerNotice } from '@/components/run/server-notice';
import { Notice } from '@/components/ui/notice';
import { Warnings } from '@/components/verdict/warnings';
import { findingsOf } from '@/lib/verdict/findings';
import type { RunView } from '@/lib/view/run-view';
import { LAB_SLOT, useDraft } from './draft';
import { Guide, useGuide } from './guide';
import { Headline } from './headline';
import { LiveButtons } from './live-buttons';
import { type Layout, LayoutSwitch, Pictures } from './pictures';
import { ResultBar } from './result-bar';
import { Sidebar } from './sidebar';

/** The selected message belongs to its run, so a new run starts without one. */
function useSelection(view: RunView | null): [number | null, (message: number | null) => void] {
  const [selection, setSelection] = useState<{ view: RunView | null; message: number | null }>();
  return [selection?.view === view ? selection.message : null, (message) => setSelection({ view, message })];
}

export function Lab(): ReactNode {
  const t = useTranslations();
  const scenario = useDraft();
  const run = useRun(LAB_SLOT);
  const view = run?.view ?? null;
  const [selected, select] = useSelection(view);
  const [layout, setLayout] = useState<Layout>('overview');
  const prompt = useGuide(scenario, run);
  const findings = view ? findingsOf(view) : [];
  // Until the end, a fault that has not fired may still do so.
  const warnings =
    run?.result?.warnings ?? view?.judge.warnings(view.verdict()).filter(({ fault }) => fault === undefined);
  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <Sidebar scenario={scenario} run={run} prompted={prompt?.target} />
      <main className="@container flex min-w-0 flex-1 flex-col gap-2.5 px-5 py-3.5 short:gap-2 short:py-2.5 lg:overflow-y-auto">
        <ServerNotice />
        <Headline run={run} findings={findings} />
        {prompt && !run?.result && <Guide prompt={prompt} />}
        <div className="flex shrink-0 items-center gap-2 @max-[900px]:flex-wrap">
          {run?.result ? (
            <ResultBar result={run.result} findings={findings} />
          ) : (
            <LiveButtons scenario={scenario} run={run} prompted={prompt?.target} />
          )}
          <LayoutSwitch layout={layout} onChange={setLayout} />
        </div>
        {run?.refusal && (
          <Notice icon={CircleAlert} title={t('lab.commandRefused')}>
            {errorText(t, run.refusal)}
          </Notice>
        )}
        {view && warnings && <Warnings warnings={warnings} scenario={view.scenario} />}
        <div className="flex flex-1 gap-4 max-md:overflow-x-auto">
          <Pictures
            view={view}
            selected={selected}
            onSelect={select}
            layout={layout}
            chartsLead={!run || (run.stream && !run.result)}
          />
        </div>
      </main>
    </div>
  );
}
