import type { Source } from '../../source';
import { parseGo } from '../syntax/go';
import { parsePython } from '../syntax/python';
import type { Language } from '../syntax/tree';
import { TooMuchWork, Tracer } from '../trace/tracer';
import { roundsOf } from './built';
import { sourceOf } from './entries';
import { findFranzGo } from './franz-go';
import { findKafkaGo } from './kafka-go';
import { LIBRARIES } from './names';
import { findPython } from './python';
import { findSarama } from './sarama';

const FINDERS = [findSarama, findKafkaGo, findFranzGo, findPython];

/** The clients that take their settings as fields, options or keywords. Null if the code is too much to follow. */
export function readCalls(text: string, language: Language): Source[] | null {
  try {
    const program = language === 'go' ? parseGo(text) : parsePython(text);
    const trace = new Tracer(program, LIBRARIES).trace();
    const all = FINDERS.flatMap((find) => find(trace));
    const neighbour = all.some(({ role }) => role === 'consumer') ? [] : undefined;
    return all
      .map((built) => ({ ...sourceOf(program, built, roundsOf(trace, built)), neighbour }))
      .toSorted((a, b) => (a.entries[0]?.at ?? 0) - (b.entries[0]?.at ?? 0));
  } catch (error) {
    // The stack ends where the code is nested without measure.
    if (error instanceof TooMuchWork || error instanceof RangeError) return null;
    throw error;
  }
}
