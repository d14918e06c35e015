import type { cause as english } from '../en/cause';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const cause = ({ transfer }: GermanWords): Texts<typeof english> => ({
  name: {
    'never-arrived': 'kam nie an',
    'refused-unheard': 'unbemerkt abgelehnt',
    forgotten: 'nur im Speicher',
    failover: 'beim Failover',
    'unclean-election': 'Unclean Election',
    skipped: 'übersprungen',
    'client-retry': 'durch den Retry',
    'successor-repeats': 'nach Neustart',
    'resend-after-error': 'neu gesendet',
    zombie: 'durch Zombie',
    'read-again': 'erneut gelesen',
    'commit-ahead': 'Commit zu früh',
    'offset-store': 'Offset zu früh vermerkt',
    'attempts-ran-out': 'aufgegeben',
    'started-at-latest': 'Start bei latest',
    'dead-letter': 'beiseitegelegt',
    'slow-handler': 'zu langsam gebucht',
    'consumer-stuck': 'stets zu langsam',
    'frozen-member': 'Mitglied erwachte',
    'offset-moved-back': 'Offset fiel zurück',
    'commit-refused': 'Commit abgelehnt',
    rebalance: 'beim Rebalancing',
    'read-uncommitted': 'vor Commit gelesen',
    overtaken: 'überholt',
    'outcome-unknown': 'kein Ack',
    'late-commit': 'verspäteter Commit',
    'late-write': 'verspätet geschrieben',
    'transaction-timed-out': 'Transaktion abgelaufen',
    'too-few-brokers': 'zu wenige Broker',
    'commit-failed': 'Commit gescheitert',
    refused: 'endgültig abgelehnt',
    'deadline-passed': 'Frist abgelaufen',
    'retries-ran-out': 'Retries erschöpft',
    'abort-chosen': 'mit Absicht',
    'output-unflushed': 'Commit vor dem Flush',
    'ack-not-awaited': 'kein Flush, kein Warten aufs Ack',
    'passed-over': 'übergangen',
    'handled-twice': 'zweimal getan',
    unexplained: 'Ursache unklar',
    'kafkajs-sequence-reused': 'KafkaJS vergibt eine Sequenz doppelt',
    'kafkajs-aborted-sequence-reused': 'KafkaJS nutzt eine abgebrochene Sequenz',
    'kafkajs-message-never-sent': 'KafkaJS übergeht einen Broker',
    'kafkajs-sequence-changed': 'KafkaJS ändert die Sequenz',
    'kafkajs-repartitioned-retry': 'KafkaJS wechselt die Partition',
    'kafkajs-idempotent-reorders': 'KafkaJS missachtet die Reihenfolge',
    'kafkajs-wrong-broker': 'KafkaJS verwechselt Broker',
    'kafkajs-sends-swapped': 'KafkaJS vertauscht Nachrichten',
    'kafkajs-one-in-flight-reorders': 'KafkaJS lässt überholen',
    'kafkajs-commit-not-retried': 'KafkaJS gibt den Commit auf',
    'kafkajs-aborted-record-delivered': 'KafkaJS liefert Abgebrochenes aus',
    'kafkajs-zombie-not-fenced': 'KafkaJS lässt einen Zombie committen',
    'kafkajs-resend-deduplicated': 'KafkaJS macht aus neuem Senden einen Retry',
    'librdkafka-epoch-changed': 'librdkafka wechselt die Epoche',
    'librdkafka-close-skips-records': 'librdkafka überspringt beim Schließen',
    'client-sequence-reused': 'der Client vergibt eine Sequenz doppelt',
  },
  why: {
    'refused-unheard':
      'Der Broker nahm den Request nicht an, etwa weil er nicht mehr Leader der Partition ist. Mit acks=0 kann er das nicht sagen.',
    'never-arrived':
      'Der Request erreichte keinen Broker. Mit acks=0 merkt das niemand, also sendet niemand erneut.',
    forgotten: `Die ${transfer} war angenommen, lag aber nur im Speicher des Producers. Sein Nachfolger weiß nichts von ihr.`,
    failover:
      'Der Leader fiel aus, bevor ein anderes Replikat die Nachricht hatte. Der neue Leader bekam sie nie.',
    'unclean-election':
      'Ein Replikat mit Rückstand wurde Leader. Ihm fehlte der Commit-Marker oder der Output, oder es hatte diese Nachricht an einem Offset, den der Consumer schon hinter sich hatte.',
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
    'commit-ahead':
      'Der Offset wurde committet, als die Nachricht noch bei den Workern lag. Sie verschwand mit deren Prozess, und der Nachfolger begann hinter ihr.',
    'offset-store':
      'Der Client vermerkt eine Nachricht schon bei der Übergabe als erledigt, wie librdkafka mit enable.auto.offset.store. Auto-Commit sicherte das vor der Buchung, und der Consumer stürzte ab.',
    'attempts-ran-out':
      'Die Buchung scheiterte bei jedem Versuch, also übersprang der Consumer die Nachricht. Nichts hebt sie für später auf.',
    'started-at-latest':
      'Die Gruppe hatte für die Partition keinen Offset committet. Mit auto.offset.reset=latest begann ihr Mitglied daher am Ende des Logs, hinter dieser Nachricht.',
    'dead-letter':
      'Die Buchung scheiterte bei jedem Versuch, also legte der Consumer die Nachricht ins Dead-Letter-Topic.',
    'slow-handler':
      'Das Buchen dauerte länger, als die Gruppe auf ein Mitglied wartet. Es verlor die Partition vor dem Commit, und die Nachricht wurde erneut gelesen.',
    'consumer-stuck':
      'Schon die üblichen Buchungen dauern länger, als die Gruppe auf ein Mitglied wartet. Es verliert die Partition vor dem Commit und liest dieselben Nachrichten wieder.',
    'frozen-member':
      'Ein Mitglied stand still, bis die Gruppe es ausschloss, und die Nachricht wurde neu gelesen. Wieder wach, machte es weiter: Für eine Buchung gibt es kein Fencing.',
    'offset-moved-back':
      'Die Nachricht war committet, doch ein später Commit mit kleinerem Offset ersetzte das. Kafka behält den letzten Commit, nicht den höchsten.',
    'commit-refused':
      'Die Arbeit war getan, doch ihr Commit wurde abgelehnt, etwa weil die Gruppe schon weiter war. Also wurde die Nachricht erneut gelesen.',
    rebalance:
      'Die Partition wurde neu vergeben, bevor die Arbeit committet war, und ihr nächster Besitzer begann beim letzten Commit.',
    'read-uncommitted':
      'Der Consumer buchte eine Nachricht, die abgebrochen wurde oder später aus dem Log verschwand.',
    overtaken:
      'Spätere Nachrichten wurden zuerst gespeichert: vor dem Retry oder der Wiederholung, oder von einem neueren Producer.',
    'outcome-unknown':
      'Es war geschrieben, aber kein Ack sagte das. Ein Fehler heißt nicht, dass nichts gespeichert wurde.',
    'late-commit': 'Der verspätete Commit einer früheren Transaktion hat diese beendet.',
    'late-write':
      'Der Datensatz kam erst nach dem Abbruch seiner Transaktion an und wurde mit der nächsten committet.',
    'transaction-timed-out':
      'Die Transaktion blieb länger offen als transaction.timeout.ms, daher brach der Coordinator sie ab.',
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
