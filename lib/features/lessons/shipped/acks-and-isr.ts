import { type Asked, both, option, paced, type WrittenLesson } from './parts';

const FATE_OF_4 = {
  question: both('What becomes of transfer 4?', 'Was wird aus Überweisung 4?'),
  message: 4,
  measure: 'fate',
  options: [
    option('once', 'Stored once', 'Einmal gespeichert'),
    option('lost', 'Acknowledged, but lost', 'Bestätigt, aber verloren'),
    option('failed', 'An error, not stored', 'Fehler, nicht gespeichert'),
  ],
} satisfies Asked;

export const acksAndIsr: WrittenLesson = {
  title: both('acks and the ISR', 'acks und die ISR'),
  summary: both(
    'What an ack is worth when the leader dies.',
    'Was ein Ack wert ist, wenn der Leader ausfällt.',
  ),
  takeaway: both(
    'acks=all waits for the replicas that are in sync now, however few. min.insync.replicas sets the floor, and below it Kafka refuses writes with acks=all.',
    'acks=all wartet auf die Replikate, die gerade synchron sind, so wenige es auch sein mögen. min.insync.replicas setzt die Untergrenze: Darunter lehnt Kafka das Schreiben mit acks=all ab.',
  ),
  settings: ['acks', 'min.insync.replicas', 'unclean.leader.election.enable'],
  steps: [
    {
      ...FATE_OF_4,
      lead: both(
        'The leader dies before any follower has transfer 4.',
        'Der Leader fällt aus, bevor ein Follower Überweisung 4 hat.',
      ),
      scenario: paced({
        producer: { acks: 1, retries: 30, 'request.timeout.ms': 5000 },
        application: { messages: 6 },
        faults: [{ kind: 'crash-leader', message: 4 }],
        expect: { log: { lost: [4] } },
      }),
      claims: { fate: 'lost', told: 'success', attempts: 1 },
      explanation: both(
        'With acks=1 the leader acknowledges alone. The new leader never had transfer 4, and the producer has no reason to retry. 100 EUR are gone without an error.',
        'Mit acks=1 bestätigt der Leader allein. Der neue Leader hatte Überweisung 4 nie, und der Producer hat keinen Grund für einen Retry. 100 EUR fehlen, ohne jeden Fehler.',
      ),
      notes: both(
        'So acks=1 with retries is not at-least-once. min.insync.replicas=2 is set here, and did not hold the ack back.',
        'acks=1 mit Retries ist also nicht At-least-once. min.insync.replicas=2 ist hier gesetzt und hat das Ack nicht aufgehalten.',
      ),
    },
    {
      ...FATE_OF_4,
      lead: both(
        'The same crash at transfer 4, with acks=all.',
        'Derselbe Ausfall bei Überweisung 4, mit acks=all.',
      ),
      change: { producer: { acks: 'all' }, expect: { log: {} } },
      claims: { fate: 'once', told: 'success' },
      explanation: both(
        'The leader holds its ack back until the followers have the transfer, and dies first. The producer retries with the new leader, and nothing is lost.',
        'Der Leader hält sein Ack zurück, bis die Follower die Überweisung haben, und fällt vorher aus. Der Producer wiederholt sie beim neuen Leader, nichts geht verloren.',
      ),
      notes: both(
        'Had the leader died after replicating, the retry would be a duplicate. Idempotence covers that too, across a change of leader.',
        'Wäre der Leader nach dem Replizieren ausgefallen, wäre der Retry ein Duplikat. Auch das deckt Idempotenz ab, über den Leader-Wechsel hinweg.',
      ),
    },
    {
      lead: both(
        'Two of the three replicas are required. One follower lags by two seconds.',
        'Zwei der drei Replikate sind gefordert. Ein Follower hinkt zwei Sekunden hinterher.',
      ),
      question: both('When does the ack come?', 'Wann kommt das Ack?'),
      change: {
        faults: [{ kind: 'stall-replication', message: 4, ms: 2100 }],
        expect: { log: {} },
      },
      message: 4,
      measure: 'seconds',
      options: [option(0, 'At once', 'Sofort'), option(2, 'After two seconds', 'Nach zwei Sekunden')],
      claims: { seconds: 2, attempts: 1 },
      picture: 'flow',
      explanation: both(
        'Two replicas have the transfer at once, yet the leader waits for the third, which is still in the ISR. min.insync.replicas is a floor, not a quorum.',
        'Zwei Replikate haben die Überweisung sofort, doch der Leader wartet auf das dritte, das noch in der ISR ist. min.insync.replicas ist eine Untergrenze, kein Quorum.',
      ),
      notes: both(
        'A slow follower leaves the ISR after replica.lag.time.max.ms, 30 seconds by default. A dead one leaves sooner: the controller fences it after broker.session.timeout.ms, 9 seconds by default. Until then either holds up every write with acks=all.',
        'Ein langsamer Follower verlässt die ISR nach replica.lag.time.max.ms, standardmäßig 30 Sekunden. Ein ausgefallener geht früher: Der Controller sperrt ihn (Fencing) nach broker.session.timeout.ms, standardmäßig 9 Sekunden. Bis dahin halten beide jedes Schreiben mit acks=all auf.',
      ),
    },
    {
      lead: both(
        'The followers stop before transfer 4. The leader dies after transfer 6, and a follower takes over.',
        'Die Follower stoppen vor Überweisung 4. Nach Nummer 6 fällt der Leader aus, ein Follower übernimmt.',
      ),
      question: both('How many are acknowledged, but lost?', 'Wie viele sind bestätigt, aber verloren?'),
      change: {
        topic: { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true },
        faults: [
          { kind: 'stop-followers', message: 4 },
          { kind: 'crash-leader', message: 6 },
        ],
        expect: { log: { lost: [4, 5, 6] } },
      },
      message: 4,
      measure: 'allLost',
      options: [option(0, 'None', 'Keine'), option(1, 'One', 'Eine'), option(3, 'Three', 'Drei')],
      claims: { allLost: 3, told: 'success' },
      explanation: both(
        '“All” means all replicas in the ISR, and that was the leader alone. An unclean election then chose a follower that lacks transfers 4 to 6.',
        '„all“ meint alle Replikate der ISR, und das war nur noch der Leader. Eine Unclean Election wählte dann einen Follower, dem die Überweisungen 4 bis 6 fehlen.',
      ),
      notes: both(
        'Without unclean election the partition would stay offline until the old leader returns; if its disk is gone, so are the transfers.',
        'Ohne Unclean Election bliebe die Partition offline, bis der alte Leader zurückkehrt; ist seine Platte verloren, sind es auch die Überweisungen.',
      ),
    },
    {
      ...FATE_OF_4,
      lead: both(
        'Two replicas are required again. The followers stop before transfer 4.',
        'Wieder sind zwei Replikate gefordert. Die Follower stoppen vor Überweisung 4.',
      ),
      change: {
        topic: { 'min.insync.replicas': 2 },
        producer: { retries: 2 },
        faults: [{ kind: 'stop-followers', message: 4 }],
        expect: { log: { failed: [4, 5, 6] } },
      },
      claims: { fate: 'failed', allLost: 0, allFailed: 3 },
      explanation: both(
        'The leader refuses transfers 4 to 6 with NOT_ENOUGH_REPLICAS. Nothing is promised, so nothing is lost. The price is that writing stops.',
        'Der Leader lehnt die Überweisungen 4 bis 6 mit NOT_ENOUGH_REPLICAS ab. Nichts wird versprochen, also geht nichts verloren. Der Preis: Die Partition nimmt nichts mehr an.',
      ),
      notes: both(
        'Keep “refused” apart from “acknowledged but lost”: after a refusal the application knows. Two retries only keep the run short.',
        '„Abgelehnt“ und „bestätigt, aber verloren“ auseinanderhalten: Von einer Ablehnung weiß die Anwendung. Die zwei Retries halten nur den Lauf kurz.',
      ),
    },
  ],
};
