export interface Leadership {
  leader: number | null;
  isr: number[];
  /** Eligible leader replicas: out of the ISR, but the high watermark has not moved since they left it. */
  elr: number[];
  lastKnownLeader: number | null;
}

export interface ElectionRules {
  replicas: number[];
  /** min.insync.replicas, but no more than there are replicas. */
  minIsr: number;
  uncleanElection: boolean;
}

/**
 * What Kafka's controller makes of a partition whose ISR is to become `isr`. Among equals the order of the
 * replicas decides, never the length of their logs.
 */
export function nextLeadership(
  current: Leadership,
  isr: number[],
  rules: ElectionRules,
  isActive: (broker: number) => boolean,
): Leadership {
  const lastKnownLeader = current.leader ?? current.lastKnownLeader;
  const ledBy = (leader: number | null, members: number[], eligible: number[]): Leadership => ({
    leader,
    isr: members,
    elr: members.length >= rules.minIsr ? [] : eligible.filter((broker) => !members.includes(broker)),
    lastKnownLeader,
  });
  const eligible = [...current.elr, ...current.isr];
  const active = rules.replicas.filter(isActive);

  if (isr.length > 0) {
    const candidates = active.filter((broker) => isr.includes(broker));
    return ledBy(
      candidates.find((broker) => broker === current.leader) ?? candidates[0] ?? null,
      isr,
      eligible,
    );
  }
  const clean = active.find((broker) => eligible.includes(broker));
  if (clean !== undefined) return ledBy(clean, [clean], eligible);

  const lastResort = eligible.length === 0 ? active.find((broker) => broker === lastKnownLeader) : undefined;
  const unclean = lastResort ?? (rules.uncleanElection ? active[0] : undefined);
  return unclean === undefined ? ledBy(null, [], eligible) : ledBy(unclean, [unclean], []);
}
