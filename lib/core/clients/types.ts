import type { Acks } from '@/lib/core/scenario/types';

/** What the wire shows of a client that departs from the Java client. The judge looks for each in every run. */
export type Symptom =
  | 'sequence-reused'
  | 'sequence-changed'
  | 'aborted-sequence-reused'
  | 'resend-deduplicated'
  | 'repartitioned-retry'
  | 'message-never-sent'
  | 'commit-not-retried'
  | 'one-in-flight-reorders'
  | 'idempotent-reorders'
  | 'aborted-record-delivered';

/** The code of a warning that blames the client. */
export type DefectCode = `kafkajs-${Symptom}` | 'client-sequence-reused';

export interface Defect {
  code: DefectCode;
  symptom: Symptom;
  /** A habit differs from the Java client without being wrong. */
  kind: 'defect' | 'habit';
  /** The anomaly that it can be the cause of: in the log or, for a phantom, behind the consumer. */
  explains: 'lost' | 'duplicated' | 'reordered' | 'writtenDespiteError' | 'phantom' | null;
  /** Its symptom is harmless in most runs, so it is named only for the messages that have that anomaly. */
  onlyIfHarmful?: true;
}

export interface ClientProfile {
  /** Where two explain one message's anomaly, the earlier is its cause. */
  defects: readonly Defect[];
}

/** A client that acklab can run, and whose rules it therefore knows. */
export interface KnownClient extends ClientProfile {
  /** As an environment's `client` begins. */
  id: string;
  name: string;
  version: string;
  /** What it does unless told otherwise, by the Java client's names. */
  defaults: Record<string, string>;
  /** The settings that keep an idempotent producer from starting or from sending. */
  refusedWithIdempotence(settings: { acks: Acks; retries: number }): ('acks' | 'retries')[];
}
