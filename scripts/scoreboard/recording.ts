// The one data file, from which both the page and the manual's tables come.
import { readFileSync } from 'node:fs';
import { sync as writeAtomically } from 'write-file-atomic';
import type { Score, Scoreboard, ScoredClient } from '@/lib/features/scoreboard/types';
import { ACKLAB_VERSION } from '@/lib/version';
import { CLIENT_NAMES, clientNamed, pinnedVersion } from '../example-clients';
import type { Play } from './play';

const FILE = 'lib/features/scoreboard/shipped.json';

export const readRecording = (): Scoreboard => JSON.parse(readFileSync(FILE, 'utf8'));

export function scoresOf({ name, preset, column }: Play): Score[] {
  return readRecording().clients.find((client) => client.name === name)?.scores[preset][column] ?? [];
}

/** `software` is the client as it names itself on the wire, such as "librdkafka 2.0.2". */
export function storeScores(
  { name, preset, column }: Play,
  runs: Score[],
  { software, kafka = '' }: { software: string | undefined; kafka: string | undefined },
): void {
  const clients = new Map(readRecording().clients.map((client) => [client.name, client]));
  const { language, folder, safest } = clientNamed(name);
  const known = clients.get(name);
  const version = pinnedVersion(name) ?? software?.split(' ')[1] ?? known?.version ?? '';
  const scores: ScoredClient['scores'] = known?.scores ?? { defaults: {}, safest: {} };
  scores[preset][column] = runs;
  clients.set(name, { name, language, version, folder, safest, scores });
  const board: Scoreboard = {
    acklab: ACKLAB_VERSION,
    kafka,
    date: new Date().toISOString().slice(0, 10),
    clients: CLIENT_NAMES.flatMap((each) => clients.get(each) ?? []),
  };
  writeAtomically(FILE, JSON.stringify(board));
}
