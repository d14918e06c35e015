import type { cause as english } from '../en/cause';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const cause = ({ transfer }: GermanWords): Texts<typeof english> => ({
  name: {
    'never-arrived': 'kam nie an',
    forgotten: 'nur im Speicher',
    failover: 'beim Failover',
    skipped: 'übersprungen',
    'client-retry': 'durch den Retry',
    'successor-repeats': 'nach Neustart',
    'resend-after-error': 'neu gesendet',
    zombie: 'durch Zombie',
    'read-again': 'erneut gelesen',
    'read-uncommitted': 'vor Commit gelesen',
    overtaken: 'überholt',
    'outcome-unknown': 'kein Ack',
    'late-commit': 'verspäteter Commit',
    'too-few-brokers': 'zu wenige Broker',
    'commit-failed': 'Commit gescheitert',
    refused: 'endgültig abgelehnt',
    'deadline-passed': 'Frist abgelaufen',
    'retries-ran-out': 'Retries erschöpft',
    'abort-chosen': 'mit Absicht',
    unexplained: 'Ursache unklar',
    'kafkajs-sequence-reused': 'KafkaJS vergibt eine Sequenz doppelt',
    'kafkajs-aborted-sequence-reused': 'KafkaJS nutzt eine abgebrochene Sequenz',
    'kafkajs-message-never-sent': 'KafkaJS übergeht einen Broker',
    'kafkajs-sequence-changed': 'KafkaJS ändert die Sequenz',
    'kafkajs-repartitioned-retry': 'KafkaJS wechselt die Partition',
    'kafkajs-idempotent-reorders': 'KafkaJS missachtet die Reihenfolge',
    'kafkajs-one-in-flight-reorders': 'KafkaJS lässt überholen',
    'kafkajs-commit-not-retried': 'KafkaJS gibt den Commit auf',
    'kafkajs-aborted-record-delivered': 'KafkaJS liefert Abgebrochenes aus',
    'kafkajs-zombie-not-fenced': 'KafkaJS lässt einen Zombie committen',
    'kafkajs-resend-deduplicated': 'KafkaJS macht aus neuem Senden einen Retry',
    'client-sequence-reused': 'der Client vergibt eine Sequenz doppelt',
  },
  why: {
    'never-arrived':
      'Der Request erreichte keinen Broker. Mit acks=0 merkt das niemand, also sendet niemand erneut.',
    forgotten: `Die ${transfer} war angenommen, lag aber nur im Speicher des Producers. Sein Nachfolger weiß nichts von ihr.`,
    failover:
      'Der Leader fiel aus, bevor ein anderes Replikat die Nachricht hatte. Der neue Leader bekam sie nie.',
    skipped:
      'Der Consumer hatte den Offset vor der Buchung committet, also begann sein Nachfolger hinter dieser Nachricht.',
    'client-retry':
      'Der Client konnte nicht wissen, dass schon geschrieben war, und der Broker hielt den Retry für eine neue Nachricht.',
    'successor-repeats':
      'Der Producer stürzte ab, bevor er den Erfolg vermerkt hatte. Sein Nachfolger sendet erneut, und für Kafka ist das eine neue Nachricht.',
    'resend-after-error':
      'Trotz des Fehlers war geschrieben. Die Anwendung sendet erneut, und für Kafka ist das eine neue Nachricht.',
    zombie:
      'Ein Nachfolger hatte übernommen, und kein Fencing hielt den alten Producer auf, als er erwachte und sendete.',
    'read-again':
      'Der Consumer stürzte nach der Verarbeitung und vor dem Commit ab, also verarbeitete sein Nachfolger die Nachricht erneut.',
    'read-uncommitted':
      'Der Consumer buchte eine Nachricht, die abgebrochen wurde oder später aus dem Log verschwand.',
    overtaken: 'Spätere Nachrichten wurden gespeichert, bevor der Retry oder die Wiederholung ankam.',
    'outcome-unknown':
      'Es war geschrieben, aber kein Ack sagte das. Ein Fehler heißt nicht, dass nichts gespeichert wurde.',
    'late-commit': 'Der verspätete Commit einer früheren Transaktion hat diese beendet.',
    'too-few-brokers': 'Es waren zu wenige Broker übrig, um zu schreiben.',
    'commit-failed': 'Es war geschrieben, aber die Transaktion wurde nicht committet.',
    refused: 'Die Antwort war ein Fehler, an dem kein Retry vorbeikommt.',
    'deadline-passed':
      'Innerhalb von delivery.timeout.ms kam kein Ack. Der Client gab auf, auch wenn noch Retries übrig waren.',
    'retries-ran-out': 'Der Client gab auf, bevor die Störung vorbei war.',
    'abort-chosen': 'Die Anwendung wollte den Abbruch.',
    unexplained: 'Die Ereignisse des Laufs zeigen die Ursache nicht.',
  },
});
