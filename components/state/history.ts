import { createStore, delMany, getMany, keys, setMany, type UseStore } from 'idb-keyval';
import * as z from 'zod';
import { PRESET_NAMES, presetOf } from '@/lib/core/scenario/presets';
import { VERDICT_LISTS } from '@/lib/core/scenario/types';
import { coverageOf } from '@/lib/explain/diagnosis/coverage';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { checksumOf } from '@/lib/features/keep/checksum';
import { KeepError } from '@/lib/features/keep/keep-error';
import { labLink } from '@/lib/features/keep/link';
import type { PastRun } from '@/lib/features/keep/open';
import { pastRun } from '@/lib/features/keep/open';
import { boundedJson, parseJson, recordingOf } from '@/lib/features/keep/recording';

// Each run is two values, written together: `entry:<id>` for the list, and `recording:<id>` as JSON text.
const ENTRY = 'entry:';
const RECORDING = 'recording:';

const entrySchema = z.object({
  version: z.literal(1),
  savedAt: z.iso.datetime(),
  title: z.string(),
  preset: z.enum(PRESET_NAMES).nullable(),
  sent: z.number(),
  faults: z.number(),
  /** No fault of its plan fired. */
  untested: z.boolean().optional(),
  findings: z.array(
    z.object({ list: z.enum([...VERDICT_LISTS.log, ...VERDICT_LISTS.ledger, 'torn']), count: z.number() }),
  ),
});

export type Entry = z.infer<typeof entrySchema>;

/** `entry` is missing for one that this release cannot read. It stays in the store all the same. */
export interface Listed {
  id: string;
  entry?: Entry;
}

const database = createStore('acklab', 'history');

async function inDatabase<Value>(act: (store: UseStore) => Promise<Value>): Promise<Value> {
  try {
    return await act(database);
  } catch (error) {
    throw new KeepError(
      (error as Error | null)?.name === 'QuotaExceededError' ? 'storage-full' : 'storage-blocked',
    );
  }
}

/**
 * A run that is rejoined or imported again is kept once. No two real runs have the same times, and no two
 * simulated ones the same times and scenario.
 */
function idOf({ view: { timeline, environment, scenario } }: PastRun): string {
  const times = `${timeline.events.length}-${checksumOf(timeline.events.map(({ t }) => t).join())}`;
  return environment.clock === 'real' ? times : `${times}-${checksumOf(labLink(scenario))}`;
}

function traitsOf({ savedAt, view }: PastRun): Entry {
  const { title, producer, application, faults, changes } = view.scenario;
  return {
    version: 1,
    savedAt,
    title,
    preset: changes.some((change) => change.producer) ? null : presetOf(producer),
    sent: application.messages,
    faults: faults.length,
    untested: coverageOf(view) === 'none',
    findings: findingsOf(view).map(({ list, messages }) => ({ list, count: messages.length })),
  };
}

/** All of them or none, and never at the cost of an earlier run. Resolves to how many were new. */
export async function addRuns(runs: PastRun[]): Promise<number> {
  const known = new Set(await inDatabase((store) => keys<string>(store)));
  const fresh = [...new Map(runs.map((run) => [idOf(run), run]))].filter(([id]) => !known.has(ENTRY + id));
  const values = fresh.flatMap(([id, run]): [string, unknown][] => [
    [RECORDING + id, boundedJson(recordingOf(run.view))],
    [ENTRY + id, traitsOf(run)],
  ]);
  await inDatabase((store) => setMany(values, store));
  return fresh.length;
}

/** The newest first. */
export function listRuns(): Promise<Listed[]> {
  return inDatabase(async (store) => {
    const names = (await keys<string>(store)).filter((key) => key.startsWith(ENTRY));
    const values = await getMany(names, store);
    return names
      .map((name, index) => ({
        id: name.slice(ENTRY.length),
        entry: entrySchema.safeParse(values[index]).data,
      }))
      .sort((a, b) => (b.entry?.savedAt ?? '').localeCompare(a.entry?.savedAt ?? ''));
  });
}

export async function loadRun(id: string): Promise<PastRun['view']> {
  const [entry, recording] = await inDatabase((store) => getMany([ENTRY + id, RECORDING + id], store));
  return pastRun(entry?.savedAt, parseJson(String(recording))).view;
}

/** Resolves to the way to put it back. */
export async function removeRun(id: string): Promise<() => Promise<void>> {
  const names = [ENTRY + id, RECORDING + id];
  const values = await inDatabase((store) => getMany(names, store));
  await inDatabase((store) => delMany(names, store));
  return () =>
    inDatabase((store) =>
      setMany(
        names.map((name, index) => [name, values[index]]),
        store,
      ),
    );
}
