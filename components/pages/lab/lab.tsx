'use client';

import { CircleAlert, Hourglass } from 'lucide-react';
import { memo, type ReactNode, useMemo, useState } from 'react';
import { useTranslations } from 'use-intl';
import { CodePopover } from '@/components/panels/code/code-popover';
import { PastNotice, PlaybackBar } from '@/components/panels/playback/playback-bar';
import { FoldedWait } from '@/components/panels/playback/skipping';
import { usePlayback } from '@/components/panels/playback/use-playback';
import { HistoryPopover } from '@/components/panels/sharing/history-popover';
import { NewsNotice, useNews } from '@/components/panels/sharing/news-notice';
import { OpenPopover } from '@/components/panels/sharing/open-popover';
import { useLink } from '@/components/panels/sharing/opening';
import { SharePopover } from '@/components/panels/sharing/share-popover';
import { errorText, ServerNotice } from '@/components/panels/shell/server-notice';
import { Warnings } from '@/components/panels/verdict/warnings';
import { isProducersStory, showsGroup } from '@/components/pictures/group/sizes';
import { LAB_SLOT, useDraft } from '@/components/state/lab';
import { isJudged, isUnderWay, type Run } from '@/components/state/run';
import { useRun, useRuns, useSteadyRun } from '@/components/state/runs';
import { About } from '@/components/ui/about';
import { Notice } from '@/components/ui/notice';
import { isOwnClient } from '@/lib/core/events/types';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { storyOf } from '@/lib/explain/story/story';
import { subjectOf } from '@/lib/explain/wording/subject';
import { Explanation, useSelection } from './explanation';
import { GroupPictures } from './group-pictures';
import { Guide, useGuide } from './guide';
import { Headline } from './headline';
import { LiveButtons } from './live-buttons';
import { OwnClientSidebar } from './own-client';
import { type Layout, LayoutSwitch, Pictures } from './pictures';
import { ResultBar } from './result-bar';
import { RunOnJava } from './run-on-java';
import { type ControlsProps, Sidebar } from './sidebar';

function RunNotices({ run: { view, result, refusal, awaited } }: { run: Run }): ReactNode {
  const t = useTranslations();
  // Until the end, a fault that has not fired may still do so.
  const warnings = result?.warnings ?? view?.warnings().filter(({ fault }) => fault === undefined);
  return (
    <>
      {awaited && (
        <Notice icon={Hourglass} title={t('lab.awaited.title')}>
          {t('lab.awaited.text')}
        </Notice>
      )}
      {refusal && (
        <Notice icon={CircleAlert} title={t('lab.commandRefused')}>
          {errorText(t, refusal)}
        </Notice>
      )}
      {view && warnings && (
        <Warnings
          warnings={warnings}
          scenario={view.scenario}
          onKafkaJs={result && !isOwnClient(view.environment) && <RunOnJava scenario={result.scenario} />}
        />
      )}
    </>
  );
}

const Tools = memo(function Tools({ scenario, run }: ControlsProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-0.5 lg:border-l lg:pl-2">
      <HistoryPopover />
      <OpenPopover draft={scenario} />
      <CodePopover scenario={scenario} />
      <SharePopover draft={scenario} finished={isJudged(run) ? run.view : undefined} />
    </div>
  );
});

/** While a run goes on, the controls show its settings, which its plan may change too. */
function useRunningSettings(draft: Scenario, run: Run | undefined): Scenario {
  const settings = isUnderWay(run) ? (run?.wanted ?? run?.inForce) : undefined;
  return useMemo(() => ({ ...draft, ...settings }), [draft, settings]);
}

function LabPanels(): ReactNode {
  const t = useTranslations();
  const draft = useDraft();
  const run = useRun(LAB_SLOT);
  const steadyRun = useSteadyRun(LAB_SLOT);
  const own = run?.view && isOwnClient(run.view.environment) ? run.view : undefined;
  // Only the settings that a request gives away mean anything.
  const seen = own?.timeline.surroundings('producer-started').at(-1)?.settings;
  const running = useRunningSettings(draft, steadyRun);
  const scenario = own ? { ...own.scenario, producer: seen ?? own.scenario.producer } : running;
  useLink();
  const news = useNews(run);
  const guide = useGuide(scenario, run);
  const prompt = own || news ? undefined : guide;
  const [chosenLayout, setLayout] = useState<Layout>('overview');
  const whole = run?.view ?? null;
  const [selected, select] = useSelection(run);
  const isOfGroup = whole ? showsGroup(whole) || run?.hold?.type === 'commit-held' : isAboutGroup(scenario);
  const hasGroup =
    isOfGroup || (whole ? whole.group.members.hasAssignments : scenario.consumer !== undefined);
  const layout = chosenLayout === 'group' && !hasGroup ? 'overview' : chosenLayout;
  const story = whole && selected !== null ? storyOf(whole, selected, t) : null;
  const playback = usePlayback(whole, story?.steps.map(({ event }) => event) ?? []);
  const { view, position } = playback;
  const chartsLead = !run || (run.stream === true && !run.result);
  const pictures = { view, selected, onSelect: select, steps: story?.steps, layout, chartsLead };
  const groupLeads =
    layout === 'group' ||
    (layout === 'overview' && isOfGroup && !(whole && isProducersStory(whole, selected)));
  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      {run && own ? (
        <OwnClientSidebar run={run} seen={seen} />
      ) : (
        <Sidebar scenario={scenario} run={steadyRun} prompted={prompt?.target} />
      )}
      <main className="@container flex min-w-0 flex-1 flex-col gap-2.5 px-5 pt-3.5 short:gap-2 short:pt-2.5 lg:overflow-y-auto">
        {!(own && run?.result) && <ServerNotice />}
        <Headline
          isOfGroup={isOfGroup}
          run={
            run && position
              ? {
                  ...run,
                  view,
                  phase: 'running',
                  result: undefined,
                }
              : run
          }
        />
        {news && <NewsNotice news={news} />}
        {prompt && <Guide prompt={prompt} />}
        <div className="flex shrink-0 items-center gap-2 @max-[900px]:flex-wrap">
          {!run?.result && <LiveButtons scenario={scenario} run={steadyRun} prompted={prompt?.target} />}
          {run?.result &&
            (position ? (
              <PastNotice playback={playback} />
            ) : (
              view && <ResultBar result={run.result} view={view} />
            ))}
          <LayoutSwitch layout={layout} hasGroup={hasGroup} onChange={setLayout} />
        </div>
        {run && <RunNotices run={run} />}
        <div className="flex flex-1 gap-2.5 short:gap-2 @max-[900px]:flex-col">
          {groupLeads ? <GroupPictures {...pictures} whole={whole} /> : <Pictures {...pictures} />}
          {run && whole && (
            <Explanation run={run} view={whole} story={story} playback={playback} onSelect={select} />
          )}
        </div>
        <footer className="relative -mx-5 flex shrink-0 flex-wrap items-center gap-x-2.5 border-t bg-card px-4 py-2 short:py-1">
          <FoldedWait
            ms={position ? whole?.pace.waitMsAt(position.t) : run?.foldedWaitMs}
            className="absolute -top-5 left-28 text-label"
          />
          <PlaybackBar playback={playback} run={whole} />
          {!own && <Tools scenario={draft} run={steadyRun} />}
        </footer>
      </main>
    </div>
  );
}

export function Lab(): ReactNode {
  const subject = useRuns((runs) => subjectOf(runs[LAB_SLOT]?.view?.environment));
  return (
    <About subject={subject}>
      <LabPanels />
    </About>
  );
}
