import type { Verdict } from '@/lib/core/judge/types';
import { type ListOf, VERDICT_LISTS, type VerdictPart } from '@/lib/core/scenario/types';

/** A list of the verdict, by its full name. */
export type Anomaly = { [Part in VerdictPart]: `${Part}.${ListOf<Part>}` }[VerdictPart];

/** The sort of harm, wherever it was done. A torn transaction is on no list of the verdict: it is a warning. */
export type Harm = ListOf<VerdictPart> | 'torn';

/** The one order of gravity: harm that goes unnoticed comes before errors that the application sees. */
const GRAVITY: Record<Harm, number> = {
  torn: 0,
  lost: 1,
  phantom: 2,
  duplicated: 3,
  writtenDespiteError: 4,
  failed: 5,
  deadLettered: 6,
  reordered: 7,
  aborted: 8,
};

/** The application knows of these, and must deal with them. */
export type KnownHarm = 'failed' | 'aborted' | 'deadLettered';

export function isKnownToApplication(harm: Harm): harm is KnownHarm {
  return harm === 'failed' || harm === 'aborted' || harm === 'deadLettered';
}

export function byGravity(a: Harm, b: Harm): number {
  return GRAVITY[a] - GRAVITY[b];
}

export function harmOf(anomaly: Anomaly): ListOf<VerdictPart> {
  return anomaly.slice(anomaly.indexOf('.') + 1) as ListOf<VerdictPart>;
}

/** In the verdict's own order, which is the way of a message. */
export const LISTED = Object.entries(VERDICT_LISTS).flatMap(([part, lists]) =>
  lists.map((list) => `${part}.${list}` as Anomaly),
);

/** The gravest first. Among equal harms, a cause comes before its consequences. */
export const ANOMALIES = LISTED.toSorted((a, b) => byGravity(harmOf(a), harmOf(b)));

/** Undefined for a part that was not tested. */
export function listOn(verdict: Verdict, anomaly: Anomaly): number[] | undefined {
  const [part, list] = anomaly.split('.') as [VerdictPart, string];
  return (verdict[part] as Record<string, number[]> | null)?.[list];
}
