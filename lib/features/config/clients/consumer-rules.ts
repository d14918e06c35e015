import type { Commit, NoteCode, RecordTime, RefusalCode, Remark, SettingName, Wanted } from '../types';
import type { Defaults, Values } from './client';

export interface Committing {
  when: Commit;
  why: Remark<NoteCode>;
}

/** A client's consumer. Settings go by Java's names, whatever the client calls them. */
export interface ConsumerRules {
  /** The release that is assumed. */
  version: string;
  /** Only the settings that have a default here are read and shown. */
  defaults(version: string): Defaults;
  /** The value as the client understands it, a switch as `true` or `false`; null if it refuses it. */
  read(name: SettingName, value: string): string | null;
  /** Each setting that it looks at counts as deciding, so one that waits for a variable gives `unknown`. */
  commit(values: Values): Committing;
  refusals?(values: Values, version: string): Remark<RefusalCode>[];
  recordTime?(values: Values): RecordTime;
  /** The settings with which it can no longer lose. */
  cure: Wanted[];
}

export function committing(values: Values, when: Commit, code: NoteCode, name: SettingName): Committing {
  return { when, why: values.remark(code, name) };
}

export const isAutoCommit = (values: Values): boolean => values.text('enable.auto.commit') === 'true';

export function byTheCode(values: Values): Committing {
  return committing(values, 'manual', 'manualCommit', 'enable.auto.commit');
}

/** For a client whose group waits `limitedBy` for the work on so many records. */
export function timeFor(values: Values, limitedBy: SettingName, records = 1): RecordTime {
  return { ms: values.number(limitedBy) / records, limitedBy, records };
}

export function slowHeartbeat(values: Values): Remark<RefusalCode>[] {
  if (values.number('heartbeat.interval.ms') < values.number('session.timeout.ms')) return [];
  const name = values.isSet('heartbeat.interval.ms') ? 'heartbeat.interval.ms' : 'session.timeout.ms';
  return [values.remark('heartbeatTooSlow', name)];
}
