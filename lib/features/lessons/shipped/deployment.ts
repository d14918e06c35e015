import { type Asked, both, IDEMPOTENT, option, type WrittenLesson } from './parts';

const STOPPED = {
  question: both('How many partitions stand still?', 'Wie viele Partitionen stehen still?'),
  message: 4,
  measure: 'stoppedPartitions',
  options: [
    option(0, 'None', 'Keine'),
    option(1, 'The one that moves', 'Die eine, die umzieht'),
    option(3, 'All three', 'Alle drei'),
  ],
} satisfies Asked;

const REBALANCES = {
  question: both('How often does the group rebalance?', 'Wie viele Rebalancings gibt es?'),
  message: 4,
  measure: 'rebalances',
  options: [option(0, 'Not at all', 'Keines'), option(1, 'Once', 'Eines'), option(2, 'Twice', 'Zwei')],
} satisfies Asked;

const QUICK_HEARTBEAT = { 'heartbeat.interval.ms': 200 };
const CLEAN = { log: {}, ledger: {} };

/** The ledger deduplicates, because timing decides whether a commit meets a cooperative rebalance and is refused. */
function group(consumer: object, fault: object): Record<string, unknown> {
  return {
    client: 'java',
    topic: { partitions: 3 },
    producer: IDEMPOTENT,
    application: { messages: 9, keys: 0, intervalMs: 250 },
    consumer: { deduplicate: true, 'group.protocol': 'classic', ...consumer },
    faults: [{ message: 4, ...fault }],
    expect: CLEAN,
  };
}

export const deployment: WrittenLesson = {
  title: both('The deployment', 'Das Deployment'),
  summary: both(
    'Members come and go. Who has to stop for it?',
    'Mitglieder kommen und gehen. Wer muss dafür anhalten?',
  ),
  takeaway: both(
    'An eager rebalance stops every partition; a cooperative one, and the new protocol, only those that move. A static member restarts without any, while its own partitions wait.',
    'Ein Eager-Rebalancing hält jede Partition an; ein kooperatives und das neue Protokoll nur die, die umziehen. Ein statisches Mitglied startet ganz ohne neu, und seine Partitionen warten solange.',
  ),
  settings: ['partition.assignment.strategy', 'group.protocol', 'static'],
  steps: [
    {
      ...STOPPED,
      lead: both(
        'One Java consumer reads three partitions. A second one joins, and is to get one of them.',
        'Ein Java-Consumer liest drei Partitionen. Ein zweiter tritt bei und soll eine davon bekommen.',
      ),
      scenario: group(
        { ...QUICK_HEARTBEAT, 'partition.assignment.strategy': 'range' },
        { kind: 'add-consumer' },
      ),
      claims: { stoppedPartitions: 3, rebalances: 1 },
      picture: 'group',
      explanation: both(
        'This rebalance is eager: a member gives up all its partitions before it joins again, and then gets two of them back. Here that takes a moment. In a large group, all wait for the slowest member.',
        'Dieses Rebalancing ist eager: Ein Mitglied gibt alle Partitionen ab, bevor es neu beitritt, und erhält dann zwei zurück. Hier dauert das einen Moment. In einer großen Gruppe warten alle auf das langsamste Mitglied.',
      ),
      notes: both(
        'The Java client’s default list begins with range, so it is eager too, and KafkaJS knows nothing else. A member learns of a rebalance from its heartbeat, which comes every 0.2 s here and every 3 s by default.',
        'Die Default-Liste des Java-Clients beginnt mit range, ist also auch eager, und KafkaJS kennt nichts anderes. Von einem Rebalancing erfährt ein Mitglied durch seinen Heartbeat, hier alle 0,2 s, per Default alle 3 s.',
      ),
    },
    {
      ...STOPPED,
      lead: both(
        'The same newcomer, with the cooperative assignor.',
        'Derselbe Neuzugang, mit dem kooperativen Assignor.',
      ),
      change: { consumer: { 'partition.assignment.strategy': 'cooperative-sticky' }, expect: CLEAN },
      claims: { stoppedPartitions: 1, rebalances: 2 },
      picture: 'group',
      explanation: both(
        'The member keeps its partitions while it joins again. It takes two rounds: in the first it learns which one to give up, and in the second the newcomer gets that one.',
        'Das Mitglied behält seine Partitionen, während es neu beitritt. Es braucht zwei Runden: In der ersten erfährt es, welche es abgeben soll, in der zweiten bekommt sie der Neuzugang.',
      ),
      notes: both(
        'Because the member reads on, a commit can fall into the rebalance and throw. If its partition then moves, that transfer comes again, in some runs of this step too. The ledger of this lesson deduplicates.',
        'Weil das Mitglied weiterliest, kann ein Commit ins Rebalancing fallen und scheitern. Zieht ihre Partition dann um, kommt diese Überweisung erneut, auch in manchen Läufen dieses Schritts. Das Kontobuch dieser Lektion dedupliziert.',
      ),
    },
    {
      ...STOPPED,
      lead: both(
        'With the new protocol the broker assigns the partitions, and sets the heartbeat.',
        'Mit dem neuen Protokoll verteilt der Broker die Partitionen und bestimmt den Heartbeat.',
      ),
      scenario: group({ 'group.protocol': 'consumer' }, { kind: 'add-consumer' }),
      claims: { stoppedPartitions: 1 },
      picture: 'group',
      explanation: both(
        'Nobody joins again. The answer to a heartbeat tells the first member to give one partition up, and a later one gives it to the newcomer. Heartbeats are five seconds apart, so the move takes seconds.',
        'Niemand tritt neu bei. Die Antwort auf einen Heartbeat nimmt dem ersten Mitglied eine Partition, eine spätere gibt sie dem Neuzugang. Zwischen Heartbeats liegen fünf Sekunden, der Umzug dauert also Sekunden.',
      ),
      notes: both(
        'This is KIP-848. With it the client refuses partition.assignment.strategy, heartbeat.interval.ms and session.timeout.ms. It does not change what is booked twice after a crash.',
        'Das ist KIP-848. Damit lehnt der Client partition.assignment.strategy, heartbeat.interval.ms und session.timeout.ms ab. Was nach einem Absturz doppelt gebucht wird, ändert es nicht.',
      ),
    },
    {
      ...REBALANCES,
      lead: both(
        'Two members, with the classic protocol. One shuts down in good order, and is back 1.5 s later.',
        'Zwei Mitglieder, mit dem klassischen Protokoll. Eines fährt geordnet herunter und ist 1,5 s später zurück.',
      ),
      scenario: group(
        { ...QUICK_HEARTBEAT, 'partition.assignment.strategy': 'range', members: 2 },
        { kind: 'remove-consumer', ms: 1500 },
      ),
      claims: { rebalances: 2, stoppedPartitions: 3 },
      picture: 'group',
      explanation: both(
        'Once when it leaves, and the other takes over. Once more when it returns, as a stranger with a new member id. A rolling restart does that for every member.',
        'Eines, wenn es geht und das andere übernimmt. Noch eines, wenn es zurückkommt, als Fremder mit neuer Member-ID. Ein Rolling Restart tut das für jedes Mitglied.',
      ),
      notes: both(
        'In good order means that it finishes its transfer, commits and leaves the group. A process that is killed says nothing, and the group waits for session.timeout.ms.',
        'Geordnet heißt: Es schließt seine Überweisung ab, committet und verlässt die Gruppe. Ein abgeschossener Prozess sagt nichts, und die Gruppe wartet session.timeout.ms ab.',
      ),
    },
    {
      ...REBALANCES,
      lead: both(
        'The same restart, but each member has a group.instance.id.',
        'Derselbe Neustart, aber jedes Mitglied hat eine group.instance.id.',
      ),
      change: { consumer: { static: true }, expect: CLEAN },
      claims: { rebalances: 0 },
      picture: 'group',
      explanation: both(
        'A static member does not leave the group when it shuts down. Its successor has the same id and gets the same partitions. The other member reads on undisturbed, but nobody stands in meanwhile.',
        'Ein statisches Mitglied verlässt die Gruppe beim Herunterfahren nicht. Sein Nachfolger hat dieselbe ID und erhält dieselben Partitionen. Das andere Mitglied liest ungestört weiter, aber niemand springt solange ein.',
      ),
      notes: both(
        'The restart must be over within session.timeout.ms, 45 s by default. If the member never returns, its partitions wait that long. KafkaJS has no static members.',
        'Der Neustart muss innerhalb von session.timeout.ms vorbei sein, per Default 45 s. Kommt das Mitglied nie zurück, warten seine Partitionen so lange. KafkaJS kennt keine statischen Mitglieder.',
      ),
    },
  ],
};
