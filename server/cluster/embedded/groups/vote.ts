import type { ClassicTerms } from './stored';

/** Where a small HashMap of Java's keeps this key. */
function bucketOf(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (Math.imul(hash, 31) + key.charCodeAt(index)) | 0;
  return (hash ^ (hash >>> 16)) & 15;
}

/** The name with the most votes. Kafka gives a tie to the first in its HashMap, whoever leads. */
export function winner(votes: string[]): string | undefined {
  const count = (name: string): number => votes.filter((vote) => vote === name).length;
  return [...new Set(votes)].sort((a, b) => count(b) - count(a) || bucketOf(a) - bucketOf(b))[0];
}

export function isSpokenByAll(members: Iterable<ClassicTerms>, protocol: string): boolean {
  return [...members].every(({ protocols }) => protocols.some(({ name }) => name === protocol));
}

/** Each member votes for the first of its protocols that all of them speak. */
export function selectProtocol(members: ClassicTerms[]): string {
  const votes = members.flatMap(
    ({ protocols }) => protocols.find(({ name }) => isSpokenByAll(members, name))?.name ?? [],
  );
  return winner(votes) ?? '';
}
