import {
  type DraftRemark,
  type DraftRemarks,
  frameworkDefaults,
  type Given,
  remarkOn,
  winnerOf,
} from '../dialects/dialect';
import { bare } from '../text';
import type { NoteCode } from '../types';
import type { Properties } from './properties';
import { ON } from './properties';

/** DefaultErrorHandler and DefaultAfterRollbackProcessor log a record and go on after so many. */
export const DEFAULT_ATTEMPTS = '10';

/** A listener container switches auto-commit off unless it is set, and commits after each poll's records. */
export const LISTENER_DEFAULTS = frameworkDefaults({ 'enable.auto.commit': 'false', 'ack-mode': 'batch' });

/** Empty while it waits for a variable. */
const ACK_MODES = /^(|record|batch|time|count|counttime|manual|manualimmediate)$/;

/** `attempts` is null where a record that keeps failing is not dropped. */
export function listenerRemarks(
  properties: Properties,
  given: Given[],
  attempts: string | null,
): DraftRemarks {
  const isManual = /^manual/i.test(properties.winningText(given, 'ack-mode'));
  const isAuto = ON.test(properties.winningText(given, 'enable.auto.commit'));
  const entry = winnerOf(given, 'enable.auto.commit')?.entry;
  const mode = properties.winningText(given, 'ack-mode');
  const badMode = {
    code: 'badValue',
    key: 'ack-mode',
    detail: mode,
    entry: winnerOf(given, 'ack-mode')?.entry,
  } as const;
  return {
    refusals: [
      ...(isManual && isAuto
        ? [{ code: 'manualAckWithAutoCommit', key: 'enable.auto.commit', entry } as const]
        : []),
      ...(ACK_MODES.test(bare(mode)) ? [] : [badMode]),
    ],
    notes: attempts === null ? [] : [{ code: 'skips-failed-records', detail: attempts }],
  };
}

/** With a prefix, the producer factory numbers the ids itself and asks for idempotence unless that is set. */
export function withTransactionPrefix(given: Given[], prefixes: Given[]): Given[] {
  if (prefixes.length === 0) return given;
  return [...frameworkDefaults({ 'enable.idempotence': 'true' }), ...given, ...prefixes];
}

/** What a transactional producer leaves outside its transactions. `allowing` are the keys that let sends bypass them. */
export function transactionNotes(
  properties: Properties,
  given: Given[],
  isManaged: boolean,
  allowing: string[],
): DraftRemark<NoteCode>[] {
  const id = winnerOf(given, 'transactional.id');
  if (!id) return [];
  const path = allowing.findLast((each) => properties.text(each) !== undefined);
  const entry = path && properties.isOn(path) ? properties.root.values(path).at(-1) : undefined;
  return [
    ...(isManaged ? [] : [{ code: 'noTransactionManager', entry: id.entry } as const]),
    ...remarkOn('sendsOutsideTransactions', entry),
  ];
}
