import { CirclePause, type LucideIcon } from 'lucide-react';
import { type FaultGroup, faultDetails, groupOf } from '@/components/panels/faults/fault-kinds';
import { obstacleText } from '@/components/panels/faults/obstacles';
import type { Run } from '@/components/state/run';
import type { ClusterOffer, LiveCommand } from '@/lib/contract/socket';
import { hitsConsumer, hitsProcess, needsBank, obstacleTo } from '@/lib/core/faults/obstacles';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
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

/** Only a service has a process that acklab can signal, and only what it is seen or meant to do can be hit. */
function canHit(own: RunView, fault: Fault): boolean {
  const service = own.judge.ownClient?.service;
  if (!service) return !hitsProcess(fault) && !hitsConsumer(fault);
  return !needsBank(fault) && (hitsConsumer(fault) ? own.hasConsumer : writes(own));
}

function writes({ judge, requests }: RunView): boolean {
  const service = judge.ownClient?.service;
  return !service?.input || service.output || requests.traces.length > 0;
}

/** `run` is undefined while nothing can be sent to it. */
export function offersFor(
  t: Translator,
  scenario: Scenario,
  run: Run | undefined,
  cluster: ClusterOffer | undefined,
  own: RunView | undefined,
): Offer[] {
  const isOfGroup = own ? own.hasConsumer : isAboutGroup(scenario);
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
  const faults = liveFaults(scenario, isOfGroup)
    .filter(({ fault }) => !own || canHit(own, fault))
    .map(({ name, fault, icon }): Offer => {
      const found = obstacleTo(fault, scenario, cluster);
      // A service's consumer is in no scenario.
      const obstacle = obstacleText(t, own && found === 'needs-consumer' ? undefined : found);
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
      icon: isOfCommit === isOfGroup ? CirclePause : undefined,
      label: t(isOfCommit ? 'playback.hold.pressCommit' : 'playback.hold.press'),
      command: { type },
      explanation: obstacle ?? t(isOfCommit ? 'playback.hold.aboutCommit' : 'playback.hold.about'),
      usable: usable && !run?.hold,
      ...rest,
    };
  };
  return [...faults, ...(!own || writes(own) ? [hold('hold')] : []), ...(own ? [] : [hold('hold-commit')])];
}
