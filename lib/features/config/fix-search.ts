import { judgeClients } from './check';
import { ConfigError } from './error';
import { type Files, readFiles } from './files';
import { type Placement, placementsFor, type Target } from './placements';
import type { Profiled } from './profiles';
import type { Judged } from './program';
import { sideEffectsOf, situationsOf } from './side-effects';
import { applyEdits, type Edit } from './text';
import type { CheckOptions, Remark, SideEffectCode, Wanted } from './types';

export interface ChangedFile {
  name: string;
  before: string;
  after: string;
}

export interface Change {
  /** Each file that the fix changes, whole and unmasked. */
  files: ChangedFile[];
  /** What it changes besides this client, such as another profile's settings. */
  sideEffects: Remark<SideEffectCode>[];
}

/** The files, and what becomes of the one client in them. */
export interface State<Client> {
  files: Files;
  client: Client;
}

export interface Search<Client> {
  options: CheckOptions;
  profiled: Profiled[];
  /** The settings to try, the best first. */
  variants: Wanted[][];
  /** The id of the client that is meant to change; null if that is whichever one does. */
  target: string | null;
  find(judged: Judged): Client | undefined;
  /** What it takes to start again; nothing for a client that does. */
  repairs(client: Client): Wanted[];
  isReached(client: Client): boolean;
}

/** One change can bring a refusal to light, as when a transactional binder drops its bindings' own acks. */
const MOST_REPAIRS = 3;

/** Undefined if the edits make the files unreadable, or lose the client. */
function edited<Client>(
  { spans }: Files,
  edits: Edit[],
  { options, find }: Search<Client>,
): State<Client> | undefined {
  const [given, ...beside] = spans.map(({ name, text, start, end }) => {
    const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
    const own = edits
      .filter((edit) => edit.start >= start && edit.end <= end)
      .map((edit) => ({
        start: edit.start - start,
        end: edit.end - start,
        text: edit.text.replaceAll('\n', lineBreak),
      }));
    return { name, text: applyEdits(text, own) };
  });
  try {
    const files = readFiles(given?.text ?? '', { ...options, beside });
    const client = find(judgeClients(files, options));
    return client && { files, client };
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

function attempt<Client extends Target>(
  start: State<Client>,
  placement: Placement,
  wanted: Wanted[],
  search: Search<Client>,
): State<Client> | undefined {
  let state = edited(start.files, placement.edits(start.client, wanted), search);
  for (let round = 0; round < MOST_REPAIRS && state; round += 1) {
    const repairs = search.repairs(state.client);
    if (repairs.length === 0) break;
    state = edited(state.files, placement.edits(state.client, repairs), search);
  }
  return state;
}

function changedFiles(original: Files, fixed: Files): ChangedFile[] {
  return original.spans
    .map(({ name, text }, index) => ({ name, before: text, after: fixed.spans[index]?.text ?? text }))
    .filter(({ before, after }) => before !== after);
}

/**
 * The smallest change, in the file's own dialect, that reaches the goal and touches the fewest other profiles and clients.
 * All of them are checked again. Null means that no change to these files does it safely.
 */
export function smallestChange<Client extends Target>(
  start: State<Client>,
  search: Search<Client>,
): { change: Change; after: State<Client> } | null {
  const variants = search.variants.filter((wanted) => wanted.length > 0);
  const situations = variants.length > 0 && situationsOf(start.files, search.options, search.profiled);
  if (!situations) return null;
  const attempts = variants
    .flatMap((settings) => placementsFor(start.client).map((placement) => ({ placement, settings })))
    .toSorted(
      (a, b) => Number(a.placement.isLastResort ?? false) - Number(b.placement.isLastResort ?? false),
    );
  let best: { change: Change; after: State<Client> } | null = null;
  for (const { placement, settings } of attempts) {
    if (best && (best.change.sideEffects.length === 0 || placement.isLastResort)) break;
    const after = attempt(start, placement, settings, search);
    if (!after || !search.isReached(after.client)) continue;
    const sideEffects = sideEffectsOf(after.files, situations, search.target);
    if (sideEffects && (!best || sideEffects.length < best.change.sideEffects.length))
      best = { change: { files: changedFiles(start.files, after.files), sideEffects }, after };
  }
  return best;
}
