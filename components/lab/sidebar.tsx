import { ListOrdered, Play, Square, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/run/connection';
import { isUnderWay, type Run } from '@/components/run/run-follower';
import { commandRun, resetRun, startRun } from '@/components/run/runs';
import { PresetPicker } from '@/components/settings/preset-picker';
import { SettingSections } from '@/components/settings/setting-sections';
import { Button } from '@/components/ui/button';
import type { ScenarioProblem } from '@/lib/scenario/problem';
import { isBrokerFault, ruleProblems } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import { editDraft } from './actions';
import { LAB_SLOT } from './draft';
import { FaultPlan } from './fault-plan';

interface SidebarProps {
  scenario: Scenario;
  run: Run | undefined;
  prompted?: string;
}

/** The two buttons stay the same elements when a run starts or ends, so the keyboard's focus stays too. */
function RunButtons({
  scenario,
  run,
  prompted,
  problems,
}: SidebarProps & { problems: ScenarioProblem[] }): ReactNode {
  const t = useTranslations('lab');
  const { phase, cluster, mayRun } = useServer();
  const underWay = isUnderWay(run);
  const possible = mayRun && (cluster?.brokerFaults === true || !scenario.faults.some(isBrokerFault));
  const start = (stream: boolean): void =>
    cluster && startRun(LAB_SLOT, { scenario, stream, cluster: cluster.kind });
  const ending = run?.phase === 'stopping' || run?.phase === 'healing' ? run.phase : undefined;
  const first = underWay
    ? {
        icon: Square,
        text: t(ending ? `phase.${ending}` : 'stop'),
        usable: run?.phase === 'running' && phase === 'connected',
        act: () => commandRun(LAB_SLOT, { type: 'stop' }),
      }
    : {
        icon: Play,
        text: t('start'),
        usable: possible && problems.every(({ code }) => code === 'message-out-of-range'),
        act: () => start(true),
      };
  const second = underWay
    ? { icon: X, text: t('cancel'), usable: true, act: () => resetRun(LAB_SLOT) }
    : {
        icon: ListOrdered,
        text: t('runPlanned', { count: scenario.application.messages }),
        usable: possible && problems.length === 0,
        act: () => start(false),
      };
  return (
    <div className="flex shrink-0 flex-col gap-1.5 border-t px-4 py-3 short:py-2">
      <Button
        variant="primary"
        size="large"
        icon={ending ? undefined : first.icon}
        aria-disabled={!first.usable}
        data-prompted={(first.usable && (prompted === 'start' || prompted === 'stop')) || undefined}
        onClick={first.act}
      >
        {first.text}
      </Button>
      <Button
        variant={underWay ? 'quiet' : 'secondary'}
        icon={second.icon}
        aria-disabled={!second.usable}
        onClick={second.act}
      >
        {second.text}
      </Button>
    </div>
  );
}

export const Sidebar = memo(function Sidebar(props: SidebarProps): ReactNode {
  const { scenario, run, prompted } = props;
  const t = useTranslations('lab');
  const problems = ruleProblems(scenario, scenario.application.messages);
  const edit = (edited: Scenario): void => editDraft(scenario, edited, run);
  return (
    <aside
      aria-label={t('settings')}
      className="flex shrink-0 flex-col border-r bg-card max-lg:border-b lg:w-[268px]"
    >
      <div className="relative min-h-0 flex-1 overflow-y-auto px-4 pt-4 short:pt-2.5">
        <PresetPicker scenario={scenario} onChange={edit} prompted={prompted} />
        <SettingSections scenario={scenario} onChange={edit} running={isUnderWay(run)} />
        <FaultPlan scenario={scenario} problems={problems} run={run} />
      </div>
      <RunButtons {...props} problems={problems} />
    </aside>
  );
});
