import type { RunResult, Verdict } from '@/lib/core/judge/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { Scenario } from '@/lib/core/scenario/types';
import { changedSettings, type SettingPath, sameFaults } from './differences';
import { type Objection, objectionTo } from './outcome';
import { both, IDEMPOTENT, paced } from './shipped/parts';
import type { Text } from './types';

export interface Challenge {
  title: Text;
  task: Text;
  hints: Text[];
  /** For those who are done early. It is not marked. */
  extra: Text;
  notes: Text;
  start: Scenario;
  /** What may be changed. Everything else must stay as it is in `start`. */
  settings: SettingPath[];
  faults: boolean;
  isWon(verdict: Verdict): boolean;
}

function isAllBookedOnce({ log, ledger }: Verdict): boolean {
  return ledger !== null && [log.failed, ...Object.values(ledger)].every((list) => list.length === 0);
}

export const CHALLENGE_IDS = ['break-idempotence', 'lose-acks-all', 'survive', 'book-once'] as const;

export type ChallengeId = (typeof CHALLENGE_IDS)[number];

export const CHALLENGES: Record<ChallengeId, Challenge> = {
  'break-idempotence': {
    title: both('Break the idempotent producer', 'Den idempotenten Producer überlisten'),
    task: both(
      'Idempotence stays on. Get one transfer into the log twice.',
      'Die Idempotenz bleibt an. Eine Überweisung soll trotzdem zweimal im Log stehen.',
    ),
    hints: [
      both(
        'The broker knows a repeat by its producer id and sequence.',
        'Der Broker erkennt Wiederholungen an Producer-ID und Sequenznummer.',
      ),
      both('When does a producer get a new id?', 'Wann bekommt ein Producer eine neue ID?'),
    ],
    extra: both(
      'Find a second way, without a crash or a freeze.',
      'Es gibt einen zweiten Weg, ohne Absturz und ohne Einfrieren.',
    ),
    notes: both(
      'Solutions: crash the producer before the ack; a zombie; or retries=1, the ack lost twice and onError=restart.',
      'Lösungen: den Producer vor dem Ack abstürzen lassen; ein Zombie; oder retries=1, das Ack zweimal verlieren und onError=restart.',
    ),
    start: parseScenario(
      paced({
        producer: IDEMPOTENT,
        application: { messages: 6 },
        faults: [{ kind: 'lose-ack', message: 3 }],
      }),
    ),
    settings: ['producer/retries', 'application/onError', 'application/source', 'application/awaitEachSend'],
    faults: true,
    isWon: ({ log }) => log.duplicated.length > 0,
  },
  'lose-acks-all': {
    title: both('Lose money with acks=all', 'Mit acks=all Geld verlieren'),
    task: both(
      'acks=all stays set. Make a transfer vanish that Kafka has acknowledged.',
      'acks=all bleibt gesetzt. Eine von Kafka bestätigte Überweisung soll trotzdem verschwinden.',
    ),
    hints: [
      both(
        'How many replicas is “all” when the followers are down?',
        'Wie viele Replikate sind „alle“, wenn die Follower fehlen?',
      ),
      both('Who may become leader afterwards?', 'Wer darf danach Leader werden?'),
    ],
    extra: both(
      'Take back one setting at a time. What does each protect, and at what price?',
      'Je eine Einstellung zurücknehmen: Was schützt sie, und zu welchem Preis?',
    ),
    notes: both(
      'Solution: min.insync.replicas=1 and unclean election; stop the followers, then crash the leader.',
      'Lösung: min.insync.replicas=1 und Unclean Election; die Follower stoppen, dann den Leader ausfallen lassen.',
    ),
    start: parseScenario(
      paced({ application: { messages: 6 }, faults: [{ kind: 'crash-leader', message: 5 }] }),
    ),
    settings: ['topic/min.insync.replicas', 'topic/unclean.leader.election.enable'],
    faults: true,
    isWon: ({ log }) => log.lost.length > 0,
  },
  survive: {
    title: both('Survive this fault plan', 'Diesen Störungsplan überstehen'),
    task: both(
      'Four faults are fixed. Choose settings under which all eight transfers are booked exactly once.',
      'Vier Störungen stehen fest. Gesucht sind Einstellungen, mit denen alle acht Überweisungen genau einmal gebucht werden.',
    ),
    hints: [
      both(
        'First let nothing get lost, then deal with the duplicates.',
        'Erst nichts mehr verlieren, dann die Duplikate angehen.',
      ),
      both(
        'No producer setting prevents a second booking.',
        'Keine Producer-Einstellung verhindert eine zweite Buchung.',
      ),
    ],
    extra: both(
      'Does the solution need idempotence? What does it change in the log?',
      'Braucht die Lösung Idempotenz? Was ändert sie im Log?',
    ),
    notes: both(
      'Solution: acks=all, source=outbox, commit after the booking, and deduplicate.',
      'Lösung: acks=all, source=outbox, Commit nach der Buchung und deduplicate.',
    ),
    start: parseScenario(
      paced({
        producer: { acks: 1, retries: 30 },
        application: { messages: 8, source: 'memory' },
        consumer: { commit: 'before' },
        faults: [
          { kind: 'lose-ack', message: 2 },
          { kind: 'crash-leader', message: 4 },
          { kind: 'crash-producer', message: 6, when: 'before-send' },
          { kind: 'crash-consumer', message: 7 },
        ],
      }),
    ),
    settings: [
      'producer/acks',
      'producer/enable.idempotence',
      'application/source',
      'consumer/commit',
      'consumer/deduplicate',
    ],
    faults: false,
    isWon: isAllBookedOnce,
  },
  'book-once': {
    title: both('Book each transfer once', 'Jede Überweisung einmal buchen'),
    task: both(
      'A member crashes, one freezes, and one joins. Choose settings under which all nine transfers are booked exactly once.',
      'Ein Mitglied stürzt ab, eines friert ein, eines tritt bei. Gesucht sind Einstellungen, mit denen alle neun Überweisungen genau einmal gebucht werden.',
    ),
    hints: [
      both(
        'Lose nothing first. Where does a successor begin if nothing was committed yet?',
        'Erst nichts mehr verlieren. Wo beginnt ein Nachfolger, wenn noch nichts committet ist?',
      ),
      both(
        'A member that wakes books on, although it was replaced. Who could notice the repeat?',
        'Ein Mitglied, das aufwacht, bucht weiter, obwohl es ersetzt wurde. Wer könnte die Wiederholung bemerken?',
      ),
    ],
    extra: both(
      'Which of the three faults does no harm, even without deduplicate? Why?',
      'Welche der drei Störungen schadet auch ohne deduplicate nicht? Warum?',
    ),
    notes: both(
      'Solution: auto.offset.reset=earliest, deduplicate, and commit after, batch or auto. With commit=transaction, KafkaJS lets the woken member commit, and such a run does not count.',
      'Lösung: auto.offset.reset=earliest, deduplicate und commit after, batch oder auto. Mit commit=transaction lässt KafkaJS das aufgewachte Mitglied committen, und ein solcher Lauf zählt nicht.',
    ),
    start: parseScenario(
      paced({
        topic: { partitions: 2 },
        producer: IDEMPOTENT,
        // In batches, so that `latest` loses what is waiting at the crash, however soon the successor is in.
        application: { messages: 9, keys: 0, batchSize: 3 },
        consumer: { commit: 'before', 'auto.offset.reset': 'latest', bookingMs: 200 },
        faults: [
          { kind: 'crash-consumer', message: 1 },
          { kind: 'pause-consumer', message: 5 },
          { kind: 'add-consumer', message: 7 },
        ],
      }),
    ),
    settings: ['consumer/commit', 'consumer/auto.offset.reset', 'consumer/deduplicate'],
    faults: false,
    isWon: isAllBookedOnce,
  },
};

export type Mark = 'won' | 'notYet' | 'rules' | Objection;

/** What a scenario has changed that the challenge fixes: settings, its `faults`, or `changes` during the run. */
export function breaches(
  { start, settings, faults }: Challenge,
  scenario: Scenario,
): (SettingPath | 'faults' | 'changes')[] {
  const free: SettingPath[] = [...settings];
  // A consumer's transaction brings an output topic with it.
  if (settings.includes('consumer/commit')) free.push('consumer/output');
  // Where the faults are the player's own, so are length and pace, and a stream in the Lab counts.
  if (faults) free.push('application/messages', 'application/intervalMs');
  return [
    ...changedSettings(start, scenario).filter((path) => !free.includes(path)),
    ...(faults || sameFaults(start, scenario) ? [] : (['faults'] as const)),
    ...(scenario.changes.length === 0 ? [] : (['changes'] as const)),
  ];
}

export function markOf(challenge: Challenge, result: RunResult): Mark {
  if (breaches(challenge, result.scenario).length > 0) return 'rules';
  const objection = objectionTo(result);
  if (objection === 'kafkajs') return objection;
  if (!challenge.isWon(result.verdict)) return 'notYet';
  // Where the faults are the player's own, one that missed takes nothing from what the others did.
  return objection === 'unfired' && challenge.faults ? 'won' : (objection ?? 'won');
}
