import type { PartitionRef } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';

/** A service's partition has its real name, since the run's number for it means nothing to the user. */
export function partitionName({ judge }: RunView, t: Translator, { topic, partition }: PartitionRef): string {
  const own = judge.ownClient?.service && judge.ownClient.partitions[partition];
  return own?.topic === topic ? own.name : t(`log.partition.${topic}`, { partition });
}
