import { type Asked, both, option, TRANSACTIONAL, type WrittenLesson } from './parts';

const SECOND_TRANSACTION = {
  question: both(
    'What does a read_committed reader get of transfers 3 and 4?',
    'Was erhält ein read_committed-Leser von den Überweisungen 3 und 4?',
  ),
  message: 3,
  measure: 'allCopies',
  options: [option(4, 'Both', 'Beide'), option(3, 'Only one', 'Nur eine'), option(2, 'Neither', 'Keine')],
} satisfies Asked;

export const lateCommit: WrittenLesson = {
  title: both('The late commit', 'Der verspätete Commit'),
  summary: both('What transaction protocol 2 has mended.', 'Was das Transaktionsprotokoll 2 behoben hat.'),
  takeaway: both(
    'In the classic protocol a late commit can tear the next transaction. Protocol 2 closes that gap, if both the cluster and the client speak it.',
    'Im klassischen Protokoll kann ein später Commit die nächste Transaktion zerreißen. Protokoll 2 schließt die Lücke, wenn Cluster und Client es sprechen.',
  ),
  settings: ['transactionProtocol', 'transactional.id'],
  steps: [
    {
      ...SECOND_TRANSACTION,
      lead: both(
        'Java, classic protocol: the commit of transfers 1 and 2 is stuck, and its retry succeeds. The stuck one arrives amid the next transaction.',
        'Java, klassisches Protokoll: Der Commit von 1 und 2 hängt, sein Retry gelingt. Der hängende trifft mitten in der nächsten Transaktion ein.',
      ),
      scenario: {
        client: 'java',
        producer: { ...TRANSACTIONAL, 'request.timeout.ms': 1000 },
        application: { messages: 4, transactionSize: 2, intervalMs: 2500 },
        network: { transactionProtocol: 1 },
        faults: [{ kind: 'delay-request', request: 'end-txn', message: 2, ms: 5000 }],
        expect: { log: { writtenDespiteError: [3], failed: [4] } },
      },
      claims: { allCopies: 3, told: 'error', copies: 1 },
      explanation: both(
        'Both transactions have the same epoch, so the coordinator takes the old commit for the new transaction’s. Transfer 3 is committed, 4 is refused, and the application hears that both failed.',
        'Beide Transaktionen haben dieselbe Epoche, also hält der Koordinator den alten Commit für den der neuen. Überweisung 3 ist committet, 4 wird abgelehnt, und die Anwendung hört, dass beide scheiterten.',
      ),
      notes: both(
        'KafkaJS and the librdkafka that acklab runs know only this protocol, also on Kafka 4.',
        'KafkaJS und das librdkafka, das acklab ausführt, kennen nur dieses Protokoll, auch mit Kafka 4.',
      ),
    },
    {
      ...SECOND_TRANSACTION,
      lead: both(
        'The same late commit, under transaction protocol 2.',
        'Derselbe späte Commit, mit Transaktionsprotokoll 2.',
      ),
      change: { network: { transactionProtocol: 2 }, expect: { log: {} } },
      claims: { allCopies: 4, told: 'success', allMarkers: 2 },
      explanation: both(
        'Each commit now raises the epoch. The late one carries the old epoch, so it cannot end the new transaction, which commits whole.',
        'Jeder Commit erhöht nun die Epoche. Der späte trägt die alte und kann die neue Transaktion nicht beenden. Sie wird ganz committet.',
      ),
      notes: both(
        'This is KIP-890. The Java client uses it by itself where the cluster has transaction.version=2.',
        'Das ist KIP-890. Der Java-Client nutzt es von selbst, wenn der Cluster transaction.version=2 hat.',
      ),
    },
  ],
};
