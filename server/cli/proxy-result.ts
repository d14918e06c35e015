import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { commandEndText } from '@/lib/core/judge/own-client';
import type { RunResult, Warning } from '@/lib/core/judge/types';
import { warningAbout, warningOn } from '@/lib/core/judge/warnings';
import { ANOMALIES, listOn } from '@/lib/core/view/anomalies';
import type { OwnClient } from '@/server/participants/service/own-client';
import type { Payload } from '@/server/participants/service/record-numbers';
import type { Traffic } from '@/server/participants/service/traffic';
import { InputError } from './input-error';
import type { Program } from './program';
import { printable } from './result-text';

/** The sending and the reading are the client's own. */
const IGNORED_KEY = /^(producer|consumer|changes|application(\.(?!messages$|keys$).+)?)$/;

export interface ProxyResult extends RunResult {
  /** The real name of each partition, by the run's number for it. */
  partitions: string[];
  /** These two of the messages that the verdict names: where an id is named, and with --show-payloads. */
  ids?: Record<number, string>;
  payloads?: Record<number, Payload>;
}

function ignoredKeyWarnings(keys: string[], { environment }: RunResult, { topics }: Traffic): Warning[] {
  const made = [...topics.createdByClient].map((topic) => JSON.stringify(topic)).join(', ');
  const topicReason =
    environment.cluster === 'external'
      ? 'since acklab creates no topic on your cluster'
      : made && `for ${made}, which the client created itself`;
  return keys.flatMap((key) => {
    if (IGNORED_KEY.test(key)) return warningAbout('key-ignored', `${key}, since that is up to the client.`);
    return key === 'topic' && topicReason ? warningAbout('key-ignored', `topic, ${topicReason}.`) : [];
  });
}

function ofEach<Value>(messages: Set<number>, values: Map<number, Value>): Record<number, Value> {
  return Object.fromEntries([...values].filter(([message]) => messages.has(message)));
}

/** Adds what only this process knows: the user's own words for things are in no event. */
export function proxyResult(
  judged: RunResult,
  client: OwnClient,
  { file, keys }: Pick<Program, 'file' | 'keys'>,
): ProxyResult {
  const { traffic, clientName = judged.environment.client } = client;
  if (!traffic || !(traffic.numbers.count || judged.groups?.length)) {
    const end = judged.command ? ` The command ended with ${commandEndText(judged.command)}.` : '';
    throw new NotJudgedError(`No record passed through the proxy.${end}`);
  }
  const { ids, idTexts, keepPayloads, payloads, withoutId } = traffic.numbers;
  if (ids.neverSeen)
    throw new InputError(printable(`No record has ${ids.neverSeen}, so that cannot be the id.`));
  const named = new Set(ANOMALIES.flatMap((anomaly) => listOn(judged.verdict, anomaly) ?? []));
  return {
    ...judged,
    file,
    environment: { ...judged.environment, client: printable(clientName) },
    warnings: [
      ...judged.warnings,
      ...warningOn('id-missing', withoutId),
      ...ignoredKeyWarnings(keys, judged, traffic),
    ],
    partitions: traffic.topics.partitionNames,
    ...(ids.isNamed && { ids: ofEach(named, idTexts) }),
    ...(keepPayloads && { payloads: ofEach(named, payloads) }),
  };
}
