import type { search as english } from '../en/search';
import type { Texts } from '../texts';

export const search: Texts<typeof english> = {
  cause: {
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
  },
  why: {
    'never-arrived':
      'Der Request erreichte keinen Broker. Mit acks=0 merkt das niemand, also sendet niemand erneut.',
    forgotten:
      'Die Überweisung war angenommen, lag aber nur im Speicher des Producers. Sein Nachfolger weiß nichts von ihr.',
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
    unexplained: 'Die Ereignisse des Laufs zeigen die Ursache nicht.',
  },
  tried: '{tried, number} von {planned, plural, one {# Störungsplan} other {# Störungsplänen}} versucht',
  unfired: 'In {count, number} davon fand eine Störung ihren Moment nicht.',
  budget: 'Budget: {plans, plural, one {# Plan} other {# Pläne}}, {seconds, number} s.',
  size: '{faults, plural, =0 {keine Störung} one {# Störung} other {# Störungen}}, {messages, plural, one {# Überweisung} other {# Überweisungen}}',
  none: 'Keiner davon brach diese Einstellungen. Für andere Störungen beweist das nichts.',
  unrepeatable: 'Es hängt vom Timing ab: Nicht jeder weitere Lauf zeigte es.',
  notCovered: 'Nicht abgedeckt',
  gap: {
    budget:
      '{left, plural, one {# Plan} other {# Pläne}} jenseits des Budgets von {plans, plural, one {# Plan} other {# Plänen}} und {seconds, number} s',
    'not-judged': '{notJudged, plural, one {# Plan} other {# Pläne}} ohne Urteil',
    'needs-ack': 'Störungen am Ack: Mit acks=0 gibt es keines',
    'needs-transaction': 'Störungen in Transaktionen: Dieser Producer nutzt keine',
    'needs-consumer': 'der Consumer: Diese Einstellungen haben keinen',
    'needs-followers': 'Störungen der Follower: Das Topic hat keine',
    'no-broker-faults': 'Broker-Störungen: acklab stoppt die Broker dieses Clusters nicht',
    'too-slow': 'Verzögerungen über request.timeout.ms hinaus: Der Wert ist zu hoch, um zu warten',
    'retries-outlast': 'aufgebrauchte Retries: Sie dauern zu lange, um zu warten',
    'smaller-units': 'Batches und Transaktionen mit mehr als 10 Nachrichten',
    'shorter-pauses': 'Sendepausen über 200 ms',
    changes: 'geänderte Einstellungen während des Laufs',
    'three-faults': 'drei oder mehr Störungen zugleich sowie Paare mit Verzögerung, Fehlercode oder Zombie',
    'not-modelled':
      'Failover zwischen Rechenzentren und Stromausfall vor dem Flush, die acklab nicht abbildet',
  },
};
