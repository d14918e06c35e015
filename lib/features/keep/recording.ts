import * as z from 'zod';
import { EVENTS_VERSION, migrated } from '@/lib/core/events/migrations';
import { parseEvent } from '@/lib/core/events/schema';
import type { Recording } from '@/lib/core/judge/types';
import { parseRecordedScenario } from '@/lib/core/scenario/parse';
import { RunView } from '@/lib/core/view/run-view';
import { LIMITS } from '@/lib/limits';
import { ACKLAB_VERSION } from '@/lib/version';
import { KeepError } from './keep-error';

/** A few bytes can name a span of a million messages, so the spans of one recording are bounded together. */
const MOST_SPANNED = 100 * LIMITS.recordedMessages;

export function recordingOf(view: RunView): Recording {
  const { judgedAt } = view;
  return {
    ...view.judge.result(),
    ...(judgedAt && { judgedAt }),
    eventsVersion: EVENTS_VERSION,
    events: view.timeline.events,
  };
}

/** Throws a KeepError rather than write what could not be opened again. */
export function boundedJson(value: object): string {
  const json = JSON.stringify(value);
  if (new Blob([json]).size > LIMITS.recordingBytes) throw new KeepError('too-large');
  return json;
}

export function decodeFile(bytes: Uint8Array): string {
  if (bytes.length > LIMITS.recordingBytes) throw new KeepError('too-large');
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0')) throw new KeepError('not-utf8');
  return text;
}

export function parseJson(text: string): Record<string, unknown> {
  if (!/^\s*\{/.test(text)) throw new KeepError('not-a-recording');
  try {
    return JSON.parse(text);
  } catch (error) {
    // `acklab run A B --events` prints one recording a line.
    if (/\}\r?\n\{"version"/.test(text)) throw new KeepError('several-recordings');
    throw new KeepError('recording-cut-off', causeOf(error));
  }
}

function causeOf(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  return issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message.slice(0, 200);
}

function fold(events: unknown[]): RunView {
  let view: RunView | undefined;
  let spanned = 0;
  for (const [index, written] of events.entries()) {
    try {
      const event = parseEvent(written);
      if ('first' in event) spanned += Math.abs(event.last - event.first);
      if (spanned > MOST_SPANNED) throw new Error('it names too many messages');
      if (view) {
        if (event.t < view.now || event.type === 'started' || view.settled)
          throw new Error('it is out of order');
        view.add(event);
      } else if (event.type === 'started') view = new RunView(event);
      else throw new Error('a run begins with "started"');
    } catch (error) {
      throw new KeepError('recording-damaged', `event ${index + 1}: ${causeOf(error)}`);
    }
  }
  if (!view?.settled) throw new KeepError('recording-cut-off');
  return view;
}

/** Checks a recording given as plain data, and judges its events anew. Throws a KeepError. */
export function viewOfRecording({
  version,
  eventsVersion,
  events,
  verdict,
  judgedAt,
}: Record<string, unknown>): RunView {
  if (Number(version) > 1 || Number(eventsVersion) > EVENTS_VERSION) throw new KeepError('recording-newer');
  if (!Array.isArray(events)) throw new KeepError(verdict ? 'no-events' : 'not-a-recording');
  const current = version === 1 && migrated(events, eventsVersion);
  if (!current) throw new KeepError('recording-damaged', 'it has no valid version');
  const view = fold(current);
  view.judgedAt = z.iso.datetime().safeParse(judgedAt).data;
  try {
    parseRecordedScenario(view.scenario);
  } catch (error) {
    throw new KeepError('recording-damaged', causeOf(error));
  }
  // Another release's judge may rightly differ, and its recordings must still open.
  if (view.environment.acklab === ACKLAB_VERSION && !hasVerdict(view, verdict)) {
    throw new KeepError('recording-damaged', 'its events do not give its verdict');
  }
  return view;
}

function hasVerdict(view: RunView, stated: unknown): boolean {
  const parts = stated as Record<string, Record<string, unknown> | undefined> | undefined;
  return Object.entries(view.verdict()).every(([part, lists]) =>
    Object.entries(lists ?? {}).every(
      ([list, messages]) => JSON.stringify(parts?.[part]?.[list]) === JSON.stringify(messages),
    ),
  );
}

export function readRecording(bytes: Uint8Array): RunView {
  return viewOfRecording(parseJson(decodeFile(bytes)));
}
