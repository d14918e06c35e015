import { ScenarioError } from '@/lib/core/scenario/problem';
import { readScenario, readScenarioBytes } from '@/lib/core/scenario/read';
import type { Scenario } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import { KeepError } from './keep-error';
import { isLink, readLink } from './link';
import { boundedJson, decodeFile, parseJson, recordingOf, viewOfRecording } from './recording';

const HISTORY_VERSION = 1;

export interface PastRun {
  /** As `toISOString` gives it. */
  savedAt: string;
  view: RunView;
}

export type Opened = { scenario: Scenario } | { view: RunView } | { history: PastRun[] };

export function historyJson(runs: PastRun[]): string {
  const history = runs.map(({ savedAt, view }) => ({
    savedAt,
    recording: { ...recordingOf(view), judgedAt: undefined },
  }));
  return boundedJson({ version: HISTORY_VERSION, history });
}

/** A history has a run from the moment of its verdict, so that dates a recording without a date of its own. */
export function pastRun(savedAt: string, recording: Record<string, unknown>): PastRun {
  return { savedAt, view: viewOfRecording({ judgedAt: savedAt, ...recording }) };
}

function readHistory(version: unknown, runs: { savedAt?: unknown; recording?: object }[]): PastRun[] {
  if (Number(version) > HISTORY_VERSION) throw new KeepError('recording-newer');
  return runs.map((run, index) => {
    const savedAt = new Date(typeof run?.savedAt === 'string' ? run.savedAt : Number.NaN);
    if (Number.isNaN(savedAt.getTime()))
      throw new KeepError('recording-damaged', `run ${index + 1} has no date`);
    return pastRun(savedAt.toISOString(), { ...run.recording });
  });
}

function scenarioFrom(read: () => Scenario): Opened {
  try {
    return { scenario: read() };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new KeepError(
      'bad-scenario',
      error.message.split('\n').slice(0, 3).join('; '),
      error.problems.slice(0, 3),
    );
  }
}

/** No scenario has these keys, and they come early enough to be there in a file that was cut off. */
const RESULT_OR_HISTORY = /^\s*\{[\s\S]*?(?<!\\)"(scenario|history|eventsVersion)"\s*:/;

function open(text: string, read: () => Scenario): Opened {
  if (isLink(text) || /^\s*https?:\/\//i.test(text)) return { scenario: readLink(text) };
  if (!RESULT_OR_HISTORY.test(text)) return scenarioFrom(read);
  const data = parseJson(text);
  return Array.isArray(data.history)
    ? { history: readHistory(data.version, data.history) }
    : { view: viewOfRecording(data) };
}

/** Opens a link, a scenario, a recording or a history, whichever the text is. Throws a KeepError. */
export function openText(text: string): Opened {
  return open(text, () => readScenario(text, { endless: true }));
}

/** The same for a file, whatever its name. */
export function openBytes(bytes: Uint8Array): Opened {
  return open(decodeFile(bytes), () => readScenarioBytes(bytes, { endless: true }));
}
