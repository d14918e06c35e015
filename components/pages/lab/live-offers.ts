import { CirclePause, type LucideIcon } from 'lucide-react';
import { type FaultGroup, faultDetails, groupOf } from '@/components/panels/faults/fault-kinds';
import { obstacleText } from '@/components/panels/faults/obstacles';
import type { Run } from '@/components/state/run';
import type { ClusterOffer, LiveCommand } from '@/lib/contract/socket';
import { hitsConsumer, hitsProcess, obstacleTo } from '@/lib/core/faults/obstacles';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Translator } from '@/lib/i18n';
import { liveFaults } from './live-faults';

/** A fault or a hold, as a button. */
export interface Offer {
  name: string;
  label: string;
  group: FaultGroup;
  /** Only those that stand in the toolbar have one. */
  icon?: LucideIcon;
  command: LiveCommand;
  usable: boolean;
  /** What the run calls it while it waits for its moment. */
  kind: NonNullable<Run['armed']>[number];
  /** Why it cannot fire, or else what it does. */
  explanation: string;
  /** Why this is not the time for it. */
  idle?: string;
}

/** `run` is undefined while nothing can be sent to it. */
export function offersFor(
  t: Translator,
  scenario: Scenario,
  run: Run | undefined,
  cluster: ClusterOffer | undefined,
  own: boolean,
): Offer[] {
  const sending = run?.phase === 'running';
  const state = (
    group: FaultGroup,
    kind: Offer['kind'],
    obstacle?: string,
  ): Pick<Offer, 'group' | 'usable' | 'kind' | 'idle'> => {
    const isTime = sending || (group === 'consumer' && run?.isConsuming === true);
    const idle = isTime
      ? undefined
      : t(`faults.obstacle.${run?.isConsuming ? 'producer-done' : 'not-running'}`);
    return { group, idle, usable: isTime && !obstacle, kind };
  };
  const faults = liveFaults(scenario)
    .filter(({ fault }) => !(own && (hitsProcess(fault) || hitsConsumer(fault))))
    .map(({ name, fault, icon }): Offer => {
      const obstacle = obstacleText(t, obstacleTo(fault, scenario, cluster));
      const details = faultDetails(fault);
      const about = t(`faults.kind.${fault.kind}.about`) + (details && ` (${details})`);
      return {
        name,
        icon,
        label: t(`faults.button.${name}`),
        command: { type: 'press', fault },
        explanation: obstacle ?? about,
        ...state(groupOf(fault), fault.kind, obstacle),
      };
    });
  const hold = (type: 'hold' | 'hold-commit'): Offer => {
    const isOfCommit = type === 'hold-commit';
    const obstacle = obstacleText(t, isOfCommit && !scenario.consumer ? 'needs-consumer' : undefined);
    const { usable, ...rest } = state(isOfCommit ? 'consumer' : 'network', type, obstacle);
    return {
      name: type,
      icon: isOfCommit === isAboutGroup(scenario) ? CirclePause : undefined,
      label: t(isOfCommit ? 'playback.hold.pressCommit' : 'playback.hold.press'),
      command: { type },
      explanation: obstacle ?? t(isOfCommit ? 'playback.hold.aboutCommit' : 'playback.hold.about'),
      usable: usable && !run?.hold,
      ...rest,
    };
  };
  return [...faults, hold('hold'), ...(own ? [] : [hold('hold-commit')])];
}
