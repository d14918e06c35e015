import { both, copiesOf, IDEMPOTENT, option, paced, TRANSACTIONAL, type WrittenLesson } from './parts';

export const zombies: WrittenLesson = {
  title: both('Zombies and fencing', 'Zombies und Fencing'),
  summary: both(
    'A producer that was given up for dead wakes again.',
    'Ein totgeglaubter Producer wacht wieder auf.',
  ),
  takeaway: both(
    'A successor with the same transactional.id raises the epoch, and the broker turns the old instance away. So the id must survive a restart, and no two live instances may share it.',
    'Ein Nachfolger mit derselben transactional.id erhöht die Epoch, und der Broker weist die alte Instanz ab. Die ID muss also den Neustart überdauern, und zwei aktive Instanzen dürfen sie nicht teilen.',
  ),
  settings: ['enable.idempotence', 'transactional.id'],
  steps: [
    {
      ...copiesOf(3),
      lead: both(
        'The producer freezes before transfer 3. A successor sends it, then the old one wakes.',
        'Der Producer friert vor Überweisung 3 ein. Ein Nachfolger sendet sie, dann erwacht der alte.',
      ),
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 6, transactionSize: 3 },
        faults: [{ kind: 'zombie-producer', message: 3 }],
        expect: { log: { duplicated: [3] } },
      }),
      claims: { copies: 2, producerIds: 2, zombie: 'wrote' },
      picture: 'memory',
      explanation: both(
        'Both are idempotent, each under its own producer id. Nothing tells the broker that one replaces the other, so it takes both writes.',
        'Beide sind idempotent, jeder unter seiner eigenen Producer-ID. Nichts sagt dem Broker, dass einer den anderen ersetzt, also speichert er beide Kopien.',
      ),
      notes: both(
        'A long garbage collection or a paused virtual machine makes such a zombie.',
        'Eine lange Garbage Collection oder eine angehaltene virtuelle Maschine erzeugt einen solchen Zombie.',
      ),
    },
    {
      lead: both('Now both use the same transactional.id.', 'Nun nutzen beide dieselbe transactional.id.'),
      question: both('What happens when the old one wakes?', 'Was geschieht, wenn der alte erwacht?'),
      change: { producer: TRANSACTIONAL, expect: { log: {} } },
      message: 3,
      measure: 'zombie',
      options: [
        option('wrote', 'It writes a duplicate', 'Er schreibt ein Duplikat'),
        option('fenced', 'It is turned away', 'Er wird abgewiesen'),
      ],
      claims: { zombie: 'fenced', copies: 1, allCopies: 6 },
      explanation: both(
        'When the successor starts, Kafka aborts the open transaction and raises the epoch. The zombie still has the old epoch, so its write is refused. Each transfer is committed once.',
        'Beim Start des Nachfolgers bricht Kafka die offene Transaktion ab und erhöht die Epoch. Der Zombie hat noch die alte und wird abgewiesen. Jede Überweisung ist einmal committet.',
      ),
      notes: both(
        'A random id at each start switches this fencing off. In read-process-write, clients since Kafka 2.5 can fence through the consumer group instead.',
        'Eine zufällige ID bei jedem Start schaltet dieses Fencing ab. Bei Read-Process-Write können Clients seit Kafka 2.5 stattdessen über die Consumer Group fencen.',
      ),
    },
  ],
};
