import type { cure as english } from '../en/cure';
import type { Texts } from '../texts';

export const cure: Texts<typeof english> = {
  title: 'Eine Sache ändern',
  several: 'Die kleinste Änderung',
  noneTitle: 'Keine Einstellung zu ändern',
  rerun: 'Mit denselben Störungen starten',
  before: 'Vorher',
  after: 'Nachher',
  changed: 'Geändert',
  back: 'Zurück zum Lauf davor',
  notCured: 'Nachricht {message} hat das in diesem Lauf nicht geholfen.',
  notFired: 'Diesmal hat nicht jede Störung ausgelöst.',
  why: {
    idempotence: 'Der Retry trägt dann dieselbe Sequenznummer, und der Broker verwirft ihn.',
    businessId:
      'Das Kontobuch speichert die Überweisungsnummer mit der Buchung und ignoriert eine bekannte. Kafka kann weiter doppelt zustellen.',
    fencing: 'Der Nachfolger erhöht dann die Epoch, und der Broker weist den Zombie ab.',
    awaitAck: 'Der Producer bemerkt dann ein fehlendes Ack. Sein Retry kann duplizieren.',
    acksAll:
      'Das Ack wartet dann auf die In-Sync Replicas. Was mit dem Leader verschwindet, gilt nicht als gespeichert.',
    minIsr: 'Ein Leader allein lehnt dann ab. Der Preis: Überweisungen scheitern, solange Replikate fehlen.',
    outbox:
      'Die Überweisung wird dann vor der Bestätigung gesichert, und ein Nachfolger sendet sie. Das kann duplizieren.',
    newProducer:
      'Nach einem Fehler übernimmt ein neuer Producer, sodass KafkaJS keine Sequenznummer wiederverwendet. Sein erneutes Senden kann duplizieren.',
    carefulSending: 'KafkaJS wiederholt nur richtig, wenn jeweils ein Send an eine feste Partition läuft.',
    retries: 'Der Client überdauert dann diese Störungen. Ohne Idempotenz kann ein Retry duplizieren.',
    safeRetries: 'Der Client fragt dann, bis er eine Antwort hat, und der Broker verwirft die Wiederholung.',
    repeatTransaction:
      'Ein neuer Producer wiederholt dann die Transaktion. Ein gescheiterter Commit kann gewirkt haben, daher muss das Kontobuch die Überweisungsnummer prüfen.',
    readCommitted: 'Der Consumer wartet dann das Ende der Transaktion ab und überspringt Abgebrochenes.',
    commitAfter:
      'Ein Absturz wiederholt dann die Überweisung, statt sie auszulassen, und das Kontobuch ignoriert Wiederholungen.',
    consumerTransaction:
      'Output und Offset werden dann gemeinsam committet. Das Kontobuch deckt das nicht ab.',
    awaitEachSend: 'Kein späterer Send überholt dann einen Retry. Dem Java-Client genügt dafür Idempotenz.',
  },
  none: {
    absorbed:
      'Das Kontobuch ignoriert die Wiederholung bereits. Jeder andere Leser des Topics braucht dieselbe Prüfung.',
    intended: 'Die Anwendung wollte den Abbruch, und Kafka hat ihn ausgeführt.',
    unavailable:
      'Zu wenige Broker waren übrig. Ein Fehler ist hier die sichere Antwort: Die Anwendung muss die Überweisung behalten und später mit ihrer fachlichen ID erneut senden.',
    lasting:
      'Retries kommen an dieser Störung nicht vorbei. Die Anwendung muss die Überweisung behalten und den Fehler behandeln.',
    commitUnknown:
      'Keine Einstellung von KafkaJS verrät, wie ein gescheiterter Commit ausging. Wiederholen ist nur sicher, wenn das Kontobuch die Überweisungsnummer prüft.',
    clientDefect: 'Die Einstellungen stimmen; der Fehler liegt im Client.',
    stalled: 'Hier stand der Rechner still, daraus lässt sich nichts lernen.',
    unknown: 'acklab kennt keine Einstellung, die das bei diesen Störungen sicher behebt.',
  },
};
