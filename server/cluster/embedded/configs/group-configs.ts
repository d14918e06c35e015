import { type Refusal, refusal } from '../refusal';
import { SETTINGS } from '../settings';
import { between, type Configs, checkEach, type Definitions, effective } from './definition';

/** The broker sets the pace of the `consumer` protocol, and one group may be given another (KIP-848). */
export const GROUP_CONFIGS = {
  'consumer.assignment.interval.ms': {
    type: 'int',
    fallback: '1000',
    synonym: 'group.consumer.assignment.interval.ms',
    allows: between(0, 15_000),
  },
  'consumer.heartbeat.interval.ms': {
    type: 'int',
    fallback: '5000',
    synonym: 'group.consumer.heartbeat.interval.ms',
    allows: between(SETTINGS.minHeartbeatIntervalMs, 15_000),
  },
  'consumer.session.timeout.ms': {
    type: 'int',
    fallback: '45000',
    synonym: 'group.consumer.session.timeout.ms',
    allows: between(SETTINGS.minSessionTimeoutMs, 60_000),
  },
} satisfies Definitions;

export interface GroupPace {
  /** The least time between two assignments (KIP-1263). */
  assignmentIntervalMs: number;
  heartbeatIntervalMs: number;
  sessionTimeoutMs: number;
}

export function groupPaceOf(configs: Configs = new Map()): GroupPace {
  const value = (name: keyof typeof GROUP_CONFIGS): number => Number(effective(GROUP_CONFIGS, configs, name));
  return {
    assignmentIntervalMs: value('consumer.assignment.interval.ms'),
    heartbeatIntervalMs: value('consumer.heartbeat.interval.ms'),
    sessionTimeoutMs: value('consumer.session.timeout.ms'),
  };
}

export function checkGroupConfigs(configs: Configs): Refusal | undefined {
  const flaw = checkEach(GROUP_CONFIGS, configs, 'group');
  if (flaw) return flaw;
  const { sessionTimeoutMs, heartbeatIntervalMs } = groupPaceOf(configs);
  return sessionTimeoutMs > heartbeatIntervalMs
    ? undefined
    : refusal(
        'INVALID_CONFIG',
        'consumer.session.timeout.ms must be greater than consumer.heartbeat.interval.ms.',
      );
}
