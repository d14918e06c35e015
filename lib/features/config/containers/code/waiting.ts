import { lineStart } from '../../text';

/** For a thread, a task, a future, a wait group or a channel's answer. */
const WAITS =
  /wait|\b(join|result|gather|as_completed|invokeAll|allOf|pause|shutdown|onIdle|drain\w*)\b|\.get\((\)|\d)|::(get|join)\b|<-\w/i;
/** These wait only until the work has been queued, or for the commit itself. */
const IDLE_AWAITS = /\bawait\s+[\w.]*(\.put\(|$)/g;

/** Whether the code may wait for work that it has handed over, before it commits. Both are positions in the text. */
export function mayWaitBetween(text: string, handOver: number, commit: number): boolean {
  // A function that hands over can stand below its caller, which commits.
  const between = text.slice(lineStart(text, handOver), commit > handOver ? commit : undefined);
  return WAITS.test(between.replace(/(^|\s)(\/\/|#).*/g, '').replace(IDLE_AWAITS, ''));
}
