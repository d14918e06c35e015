import type { ConsumerProof } from '@/lib/features/config/consumer-proofs';
import { proofCureText, standInText } from '@/lib/features/config/describe';
import { consumerCureText, consumerStandInText } from '@/lib/features/config/describe-consumer';
import type { Judged } from '@/lib/features/config/judged';
import type { Proof } from '@/lib/features/config/proofs';
import type { Translator } from '@/lib/i18n';

/** A producer's or a consumer's proof, as the page and the report tell it. */
export interface WordedProof {
  proof: Proof | ConsumerProof;
  title: string;
  fault: string;
  cure: string;
  /** What stands in for the user's own client in its runs. */
  standIn: string;
}

export function wordedProducerProofs(
  t: Translator,
  { producer, proofs }: Pick<Judged, 'producer' | 'proofs'>,
): WordedProof[] {
  if (!producer) return [];
  return proofs.map((proof) => ({
    proof,
    title: t(`check.proof.kind.${proof.kind}`),
    fault: t(`check.proof.fault.${proof.weakness}`),
    cure: proofCureText(t, proof),
    standIn: standInText(t, producer, proof),
  }));
}

export function wordedConsumerProofs(t: Translator, { consumer, consumerProofs }: Judged): WordedProof[] {
  if (!consumer) return [];
  return consumerProofs.map((proof) => ({
    proof,
    title: t(`check.reading.kind.${proof.kind}`),
    fault: t(`check.reading.fault.${proof.weakness}`),
    cure: consumerCureText(t, proof),
    standIn: consumerStandInText(t, consumer, proof),
  }));
}
