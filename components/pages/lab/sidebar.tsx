import { ListOrdered, Play, Square, X } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { SkipButton } from '@/components/panels/playback/skipping';
import { ClientPicker } from '@/components/panels/settings/client-picker';
import { PresetPicker } from '@/components/panels/settings/preset-picker';
import { SettingSections } from '@/components/panels/settings/setting-sections';
import { useClientObstacles } from '@/components/state/clients';
import { useServer } from '@/components/state/connection';
import { LAB_SLOT, runInLab, setDraft } from '@/components/state/lab';
import { isUnderWay, type Run } from '@/components/state/run';
import { commandRun, resetRun } from '@/components/state/runs';
import { SwitchingButton } from '@/components/ui/switching-button';
import { clusterRefuses } from '@/lib/core/faults/obstacles';
import { producerProblems } from '@/lib/core/scenario/client-rules';
import type { ScenarioProblem } from '@/lib/core/scenario/problem';
import { problemsOn } from '@/lib/core/scenario/rules';
import type { Scenario, Settings } from '@/lib/core/scenario/types';
import { FaultPlan } from './fault-plan';
import { Preview } from './preview';

export interface ControlsProps {
  scenario: Scenario;
  run: Run | undefined;
  prompted?: string;
}

function settingsOf({ producer, application, network }: Settings): Settings {
  return { producer, application, network };
}

/** A run under way takes the new settings too. If a client would refuse them, nothing changes, and this says why. */
function editDraft(after: Scenario, run: Run | undefined): ScenarioProblem[] {
  const sending = isUnderWay(run) && run?.phase !== 'stopping' && run?.phase !== 'healing';
  const refusals = sending ? producerProblems(after) : [];
  if (refusals.length > 0) return refusals;
  // An expected verdict belongs to the settings that it was written for.
  setDraft({ ...after, expect: {} });
  if (sending) commandRun(LAB_SLOT, { type: 'change', settings: settingsOf(after) });
  return [];
}

type RunButtonsProps = ControlsProps & { problems: ScenarioProblem[] };

/** The two buttons stay the same elements when a run starts or ends, so the keyboard's focus stays too. */
function RunButtons({ scenario, run, prompted, problems }: RunButtonsProps): ReactNode {
  const t = useTranslations('lab');
  const { cluster, mayRun } = useServer();
  const underWay = isUnderWay(run);
  const obstacles = useClientObstacles(scenario.client);
  const possible = mayRun && !obstacles[scenario.client] && !clusterRefuses(scenario.faults, cluster);
  const lastStretch = run?.phase === 'stopping' || run?.phase === 'healing' ? run.phase : undefined;
  const ending =
    run?.awaited === 'stop'
      ? 'awaited'
      : run?.isConsuming && run.phase === 'healing'
        ? 'consuming'
        : lastStretch;
  const mayStream = possible && problems.every(({ code }) => code === 'message-out-of-range');
  const usable = underWay ? run?.phase === 'running' && !ending : mayStream;
  return (
    <div className="flex shrink-0 flex-col gap-1.5 border-t px-4 py-3 short:py-2">
      {!underWay && problems.length === 0 && <Preview scenario={scenario} />}
      <SkipButton slots={[LAB_SLOT]} />
      <SwitchingButton
        meaning={underWay ? 'stop' : 'start'}
        variant="primary"
        size="large"
        icon={ending ? undefined : underWay ? Square : Play}
        aria-disabled={!usable}
        data-prompted={(usable && (prompted === 'start' || prompted === 'stop')) || undefined}
        onClick={() =>
          underWay ? commandRun(LAB_SLOT, { type: 'stop' }) : runInLab(scenario, { stream: true })
        }
      >
        {t(underWay ? (ending ? `phase.${ending}` : 'stop') : 'start')}
      </SwitchingButton>
      <SwitchingButton
        meaning={underWay ? 'cancel' : 'run'}
        variant={underWay ? 'quiet' : 'secondary'}
        icon={underWay ? X : ListOrdered}
        aria-disabled={!underWay && (!possible || problems.length > 0)}
        onClick={() => (underWay ? resetRun(LAB_SLOT) : runInLab(scenario))}
      >
        {underWay ? t('cancel') : t('runPlanned', { count: scenario.application.messages })}
      </SwitchingButton>
    </div>
  );
}

export const Sidebar = memo(function Sidebar(props: ControlsProps): ReactNode {
  const { scenario, run, prompted } = props;
  const t = useTranslations('lab');
  const problems = problemsOn(useServer().cluster, scenario);
  const [refusals, setRefusals] = useState<ScenarioProblem[]>([]);
  if (refusals.length > 0 && !isUnderWay(run)) setRefusals([]);
  const edit = (edited: Scenario): void => setRefusals(editDraft(edited, run));
  return (
    <aside
      aria-label={t('settings')}
      className="flex shrink-0 flex-col border-r bg-card max-lg:border-b lg:w-[268px]"
    >
      <div className="relative min-h-0 flex-1 overflow-y-auto px-4 pt-4 short:pt-2.5">
        <PresetPicker
          scenario={scenario}
          onChange={edit}
          prompted={prompted}
          note={run?.wanted && t('fromNext')}
        />
        <ClientPicker scenario={scenario} onChange={edit} running={isUnderWay(run)} />
        <SettingSections scenario={scenario} onChange={edit} running={isUnderWay(run)} refusals={refusals} />
        <FaultPlan scenario={scenario} problems={problems} run={run} />
      </div>
      <RunButtons {...props} problems={problems} />
    </aside>
  );
});
