'use client';

import { CircleAlert } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { CodePopover } from '@/components/code/code-popover';
import { HistoryPopover } from '@/components/keep/history-popover';
import { KeepNotice, useNews } from '@/components/keep/keep-notice';
import { OpenPopover } from '@/components/keep/open-popover';
import { useKeeping } from '@/components/keep/opening';
import { SharePopover } from '@/components/keep/share-popover';
import { PastNotice, PlaybackBar } from '@/components/playback/playback-bar';
import { usePlayback } from '@/components/playback/use-playback';
import type { Run } from '@/components/run/run-follower';
import { useRun, useSteadyRun } from '@/components/run/runs';
import { errorText, ServerNotice } from '@/components/run/server-notice';
import { Notice } from '@/components/ui/notice';
import { Warnings } from '@/components/verdict/warnings';
import { isOwnClient } from '@/lib/events/types';
import type { Scenario } from '@/lib/scenario/types';
import { storyOf } from '@/lib/story/story';
import { findingsOf } from '@/lib/verdict/findings';
import { LAB_SLOT, useDraft } from './draft';
import { Explanation, useSelection } from './explanation';
import { Guide, useGuide } from './guide';
import { Headline } from './headline';
import { LiveButtons } from './live-buttons';
import { OwnClientSidebar, settingsOnTheWire } from './own-client';
import { type Layout, LayoutSwitch, Pictures } from './pictures';
import { ResultBar } from './result-bar';
import { Sidebar } from './sidebar';

function RunNotices({ run: { view, result, refusal } }: { run: Run }): ReactNode {
  const t = useTranslations();
  // Until the end, a fault that has not fired may still do so.
  const warnings =
    result?.warnings ?? view?.judge.warnings(view.verdict()).filter(({ fault }) => fault === undefined);
  return (
    <>
      {refusal && (
        <Notice icon={CircleAlert} title={t('lab.commandRefused')}>
          {errorText(t, refusal)}
        </Notice>
      )}
      {view && warnings && <Warnings warnings={warnings} scenario={view.scenario} />}
    </>
  );
}

const Tools = memo(function Tools({
  scenario,
  run,
}: {
  scenario: Scenario;
  run: Run | undefined;
}): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-0.5 lg:border-l lg:pl-2">
      <HistoryPopover />
      <OpenPopover draft={scenario} />
      <CodePopover scenario={scenario} />
      <SharePopover draft={scenario} finished={(run?.result && run.view) || undefined} />
    </div>
  );
});

export function Lab(): ReactNode {
  const t = useTranslations();
  const draft = useDraft();
  const run = useRun(LAB_SLOT);
  const steadyRun = useSteadyRun(run);
  const own = run?.view && isOwnClient(run.view.environment) ? run.view : undefined;
  const seen = own && settingsOnTheWire(own);
  const scenario = own ? { ...own.scenario, producer: seen ?? own.scenario.producer } : draft;
  useKeeping(run);
  const news = useNews(run);
  const guide = useGuide(scenario, run);
  const prompt = own ? undefined : guide;
  const [layout, setLayout] = useState<Layout>('overview');
  const whole = run?.view ?? null;
  const [selected, select] = useSelection(run);
  const story = whole && selected !== null ? storyOf(whole, selected, t) : null;
  const playback = usePlayback(whole, story?.steps.map(({ event }) => event) ?? []);
  const { view, position } = playback;
  const findings = view ? findingsOf(view) : [];
  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      {run && own ? (
        <OwnClientSidebar run={run} seen={seen} />
      ) : (
        <Sidebar scenario={scenario} run={steadyRun} prompted={news ? undefined : prompt?.target} />
      )}
      <main className="@container flex min-w-0 flex-1 flex-col gap-2.5 px-5 pt-3.5 short:gap-2 short:pt-2.5 lg:overflow-y-auto">
        {!(own && run?.result) && <ServerNotice />}
        <Headline
          run={run && position ? { ...run, view, phase: 'running', result: undefined } : run}
          findings={findings}
        />
        {news ? <KeepNotice news={news} /> : prompt && !run?.result && <Guide prompt={prompt} />}
        <div className="flex shrink-0 items-center gap-2 @max-[900px]:flex-wrap">
          {!run?.result && (
            <LiveButtons scenario={scenario} run={steadyRun} prompted={news ? undefined : prompt?.target} />
          )}
          {run?.result &&
            (position ? (
              <PastNotice playback={playback} />
            ) : (
              <ResultBar result={run.result} findings={findings} />
            ))}
          <LayoutSwitch layout={layout} onChange={setLayout} />
        </div>
        {run && <RunNotices run={run} />}
        <div className="flex flex-1 gap-2.5 short:gap-2 @max-[948px]:overflow-x-auto">
          <Pictures
            view={view}
            selected={selected}
            onSelect={select}
            steps={story?.steps}
            layout={layout}
            chartsLead={!run || (run.stream && !run.result)}
          />
          {run && whole && (
            <Explanation run={run} view={whole} story={story} playback={playback} onSelect={select} />
          )}
        </div>
        <footer className="-mx-5 flex shrink-0 flex-wrap items-center gap-x-2.5 border-t bg-card px-4 py-2 short:py-1">
          <PlaybackBar playback={playback} run={whole} />
          {!own && <Tools scenario={scenario} run={steadyRun} />}
        </footer>
      </main>
    </div>
  );
}
