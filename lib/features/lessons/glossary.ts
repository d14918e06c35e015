import { both } from './shipped/parts';
import type { Text } from './types';

function entry(term: string | Text, en: string, de: string): { term: Text; meaning: Text } {
  return { term: typeof term === 'string' ? both(term, term) : term, meaning: both(en, de) };
}

export const GLOSSARY = [
  entry(
    'Ack',
    'The broker’s answer that a batch is written.',
    'Die Antwort des Brokers, dass ein Batch geschrieben ist.',
  ),
  entry(
    'acks',
    'Whom the producer waits for: nobody (0), the leader (1) or the whole ISR (all).',
    'Auf wen der Producer wartet: niemanden (0), den Leader (1) oder die ganze ISR (all).',
  ),
  entry(
    'At-least-once',
    'Nothing is lost, but duplicates can occur.',
    'Mindestens einmal: Nichts geht verloren, Duplikate sind möglich.',
  ),
  entry(
    'At-most-once',
    'Nothing is repeated, but messages can be lost.',
    'Höchstens einmal: Nichts wird wiederholt, Verluste sind möglich.',
  ),
  entry(
    both('Auto-commit', 'Auto-Commit'),
    'The client commits by itself what it has handed to the application, whether or not the work is done.',
    'Der Client committet von sich aus, was er der Anwendung übergeben hat, ob die Arbeit getan ist oder nicht.',
  ),
  entry(
    'auto.offset.reset',
    'Where a group begins in a partition without a committed offset: at its start (earliest) or its end (latest).',
    'Wo eine Gruppe in einer Partition ohne committeten Offset beginnt: am Anfang (earliest) oder am Ende (latest).',
  ),
  entry(
    'Batch',
    'Records for one partition that are sent, stored and retried together.',
    'Nachrichten für eine Partition, die gemeinsam gesendet, gespeichert und wiederholt werden.',
  ),
  entry(
    both('Business id', 'Fachliche ID'),
    'A number that belongs to the transfer itself, and stays the same however often it is sent.',
    'Eine Nummer, die zur Überweisung selbst gehört und bei jedem Senden gleich bleibt.',
  ),
  entry(
    both('Committed offset', 'Committeter Offset'),
    'The next offset that a consumer group is to read. A successor starts there.',
    'Der nächste Offset, den eine Consumer Group lesen soll. Dort beginnt ein Nachfolger.',
  ),
  entry(
    both('Consumer group', 'Consumer Group'),
    'Consumers that share a topic’s partitions and committed offsets. Each partition has one member as its owner.',
    'Consumer, die sich die Partitionen eines Topics und die committeten Offsets teilen. Jede Partition gehört einem Mitglied.',
  ),
  entry(
    both('Dead-letter topic', 'Dead-Letter-Topic'),
    'Where the application puts a message that it cannot process, so that it can go on.',
    'Dorthin legt die Anwendung eine Nachricht, die sie nicht verarbeiten kann, um weiterzukommen.',
  ),
  entry(
    'Epoch',
    'A counter beside the producer id. A higher one shuts out all lower ones.',
    'Ein Zähler neben der Producer-ID. Ein höherer sperrt alle niedrigeren aus.',
  ),
  entry(
    'Exactly-once',
    'In Kafka: output and offsets are committed together, so each input takes effect once, inside Kafka.',
    'In Kafka: Output und Offsets werden gemeinsam committet, jede Eingabe wirkt innerhalb von Kafka einmal.',
  ),
  entry(
    'Fencing',
    'Refusing the writes of a producer that has been replaced.',
    'Das Abweisen eines Producers, der ersetzt wurde.',
  ),
  entry(
    both('High watermark', 'High Watermark'),
    'Up to here the whole ISR has the log. Consumers read no further.',
    'Bis hierher hat die ganze ISR das Log. Weiter lesen Consumer nicht.',
  ),
  entry(
    both('Idempotence', 'Idempotenz'),
    'The broker drops a client’s own retry, within one producer session and partition.',
    'Der Broker verwirft den eigenen Retry eines Clients, innerhalb einer Producer-Sitzung und Partition.',
  ),
  entry(
    'ISR',
    'In-sync replicas: the leader and the followers that keep up with it.',
    'In-Sync Replicas: der Leader und die Follower, die mit ihm Schritt halten.',
  ),
  entry(
    'Lag',
    'How far a group’s committed offsets are behind the end of the log.',
    'Wie weit die committeten Offsets einer Gruppe hinter dem Ende des Logs liegen.',
  ),
  entry(
    both('Last stable offset', 'Last Stable Offset'),
    'Where the oldest open transaction begins, or else the high watermark. read_committed reads no further.',
    'Der Beginn der ältesten offenen Transaktion, sonst die High Watermark. Weiter liest read_committed nicht.',
  ),
  entry(
    'Leader',
    'The replica of a partition that takes the writes. Followers copy from it.',
    'Das Replikat einer Partition, das die Nachrichten annimmt. Follower kopieren von ihm.',
  ),
  entry(
    both('Ledger', 'Kontobuch'),
    'The consumer’s bookings. It stands for a database outside Kafka.',
    'Die Buchungen des Consumers. Es steht für eine Datenbank außerhalb von Kafka.',
  ),
  entry(
    'Marker',
    'A record that commits or aborts a transaction in one partition. It takes an offset.',
    'Ein Eintrag, der eine Transaktion in einer Partition committet oder abbricht. Er belegt einen Offset.',
  ),
  entry(
    'max.poll.interval.ms',
    'A member that has not polled for so long loses its partitions, although it is alive.',
    'Ein Mitglied, das so lange nicht pollt, verliert seine Partitionen, obwohl es lebt.',
  ),
  entry(
    'min.insync.replicas',
    'With fewer replicas in the ISR, writes with acks=all are refused.',
    'Mit weniger Replikaten in der ISR wird das Schreiben mit acks=all abgelehnt.',
  ),
  entry(
    'Offset',
    'A record’s position in its partition, from 0.',
    'Die Position einer Nachricht in ihrer Partition, ab 0.',
  ),
  entry(
    'Outbox',
    'A table of messages still to be sent, written in the same database transaction as the business data.',
    'Eine Tabelle noch zu sendender Nachrichten, geschrieben in derselben Datenbanktransaktion wie die Fachdaten.',
  ),
  entry(
    both('Poison message', 'Poison Message'),
    'A message whose processing fails at every attempt.',
    'Eine Nachricht, deren Verarbeitung bei jedem Versuch scheitert.',
  ),
  entry(
    both('Producer id', 'Producer-ID'),
    'Given to an idempotent producer when it starts. Without a transactional.id, a restart gets a new one.',
    'Die Kennung, die ein idempotenter Producer beim Start erhält. Ohne transactional.id gibt es nach einem Neustart eine neue.',
  ),
  entry(
    'read_committed',
    'A consumer setting that hides aborted records and waits for open transactions.',
    'Eine Consumer-Einstellung, die Abgebrochenes ausblendet und auf offene Transaktionen wartet.',
  ),
  entry(
    both('Rebalance', 'Rebalancing'),
    'A group shares out its partitions anew. In an eager one, members give up all of theirs; in a cooperative one, only those that move.',
    'Eine Gruppe verteilt ihre Partitionen neu. Eager geben die Mitglieder alle ab, kooperativ nur die, die umziehen.',
  ),
  entry(
    'Retry',
    'The client sends a batch again by itself, unseen by the application.',
    'Der Client sendet einen Batch von sich aus erneut, ohne dass die Anwendung es sieht.',
  ),
  entry(
    both('Sequence number', 'Sequenznummer'),
    'Counts one producer’s records in one partition.',
    'Zählt die Nachrichten eines Producers in einer Partition.',
  ),
  entry(
    'session.timeout.ms',
    'A member without a heartbeat for so long is taken for dead. Until then its partitions wait.',
    'Ein Mitglied, das so lange keinen Heartbeat sendet, gilt als tot. Bis dahin warten seine Partitionen.',
  ),
  entry(
    both('Static member', 'Statisches Mitglied'),
    'A member with a group.instance.id. It keeps its partitions through a restart within its session.',
    'Ein Mitglied mit group.instance.id. Es behält seine Partitionen über einen Neustart innerhalb seiner Session.',
  ),
  entry(
    both('Unclean election', 'Unclean Election'),
    'A replica outside the ISR becomes leader. What it lacks is lost.',
    'Ein Replikat außerhalb der ISR wird Leader. Was ihm fehlt, ist verloren.',
  ),
  entry(
    'Zombie',
    'An instance that was taken for dead and replaced, but is still running.',
    'Eine Instanz, die für tot gehalten und ersetzt wurde, aber noch läuft.',
  ),
];
