import type { cure as english } from '../en/cure';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const cure = ({
  transferNumber,
  transfers,
  transfer,
  ledger,
}: GermanWords): Texts<typeof english> => ({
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
  cures: {
    awaitAck: {
      how: 'Mit acks=all bemerkt der Producer ein fehlendes Ack.',
      leavesOpen: 'Sein Retry kann duplizieren.',
    },
    acksAll: {
      how: 'Mit acks=all wartet das Ack auf die In-Sync Replicas. Was mit dem Leader verschwindet, gilt nicht als gespeichert.',
      leavesOpen: 'Ein Retry kann duplizieren.',
    },
    minIsr: {
      how: 'Mit min.insync.replicas=2 lehnt ein Leader allein ab.',
      leavesOpen: `Der Preis: ${transfers} scheitern, solange Replikate fehlen.`,
    },
    cleanElection: {
      how: 'Ohne Unclean Election wird nur ein Replikat Leader, das alles hat.',
      leavesOpen: `Der Preis: ${transfers} warten oder scheitern, bis ein solches Replikat zurück ist.`,
    },
    outbox: {
      how: `Die ${transfer} wird dann vor der Bestätigung gesichert, und ein Nachfolger sendet sie.`,
      leavesOpen: 'Das kann duplizieren.',
    },
    newProducer: {
      how: 'Nach einem Fehler übernimmt ein neuer Producer, sodass KafkaJS keine Sequenznummer wiederverwendet.',
      leavesOpen: 'Sein erneutes Senden kann duplizieren.',
    },
    carefulSending: {
      how: 'KafkaJS wiederholt nur richtig, wenn jeweils ein Send an eine feste Partition läuft.',
      leavesOpen: 'Das kostet Durchsatz.',
    },
    idempotence: {
      how: 'Mit Idempotenz verwirft der Broker Retries per Sequenznummer.',
      leavesOpen: 'Was die Anwendung neu sendet, wird erneut gespeichert.',
    },
    businessId: {
      how: `Mit einer fachlichen ID ignoriert das ${ledger} eine schon gebuchte ${transferNumber}.`,
      leavesOpen: 'Kafka kann weiter doppelt zustellen.',
    },
    transaction: {
      how: 'Eine Transaktion verwirft die erste Kopie bei einem Absturz vor dem Commit.',
      leavesOpen: 'Ein späterer dupliziert weiter.',
    },
    fencing: {
      how: 'Der Nachfolger erhöht dann die Epoch, und der Broker weist den Zombie ab.',
      leavesOpen: 'Der Code muss in Transaktionen senden.',
    },
    retries: {
      how: 'Der Client versucht es dann länger, als die Störung dauert.',
      leavesOpen: 'Fehler werden später gemeldet, und ohne Idempotenz kann ein Retry duplizieren.',
    },
    safeRetries: {
      how: 'Der Client fragt dann, bis er eine Antwort hat, und der Broker verwirft die Wiederholung.',
      leavesOpen: 'Eine längere Störung lässt den Ausgang weiter offen.',
    },
    repeatTransaction: {
      how: 'Ein neuer Producer wiederholt dann die Transaktion.',
      leavesOpen: `Ein gescheiterter Commit kann gewirkt haben, daher muss das ${ledger} die ${transferNumber} prüfen.`,
    },
    keepOrder: {
      how: 'Der Broker lehnt dann einen Batch ab, der einen Retry überholen würde.',
      leavesOpen: 'Das gilt je Partition. Nur KafkaJS muss zudem jedes send() abwarten.',
    },
    awaitEachSend: {
      how: 'Kein späterer Send überholt dann einen Retry.',
      leavesOpen: 'Das kostet Durchsatz; dem Java-Client genügt dafür Idempotenz.',
    },
    commitAfter: {
      how: `Ein Absturz wiederholt dann die ${transfer}, statt sie auszulassen, und das ${ledger} ignoriert Wiederholungen.`,
      leavesOpen: 'Ein Output-Topic kann sie doppelt bekommen.',
    },
    commitWhenDone: {
      how: `Der Commit wartet dann auf die Worker, und das ${ledger} ignoriert Wiederholungen.`,
      leavesOpen:
        'Eine langsame Buchung hält den Commit auf, und ein Output-Topic kann Wiederholungen bekommen.',
    },
    deadLetter: {
      how: 'Was sich nicht buchen lässt, kommt dann in ein Dead-Letter-Topic, und die Partition läuft weiter.',
      leavesOpen: 'Es ist aufbewahrt, aber nicht gebucht: Jemand muss es prüfen und erneut senden.',
    },
    earliest: {
      how: 'Ohne committeten Offset beginnt ein Mitglied dann bei der ältesten Nachricht.',
      leavesOpen:
        'Eine neue Gruppe liest alles, was das Topic noch hält, und was nicht committet war, kommt erneut.',
    },
    moreTime: {
      how: 'Die Gruppe wartet dann länger, als diese Buchungen dauern.',
      leavesOpen:
        'Ein hängendes Mitglied fällt später auf, und eine langsamere Buchung oder ein Absturz wiederholt weiter.',
    },
    moreTimeAndId: {
      how: `Die Gruppe wartet dann länger, als die üblichen Buchungen dauern, und das ${ledger} ignoriert, was die anderen Störungen wiederholen.`,
      leavesOpen: 'Ein hängendes Mitglied fällt später auf, und Kafka kann weiter doppelt zustellen.',
    },
    consumerTransaction: {
      how: 'Output und Offset werden dann gemeinsam committet.',
      leavesOpen: `Das ${ledger} deckt das nicht ab.`,
    },
    readCommitted: {
      how: 'Mit read_committed wartet der Consumer das Ende der Transaktion ab und überspringt Abgebrochenes.',
      leavesOpen: 'Jeder andere Consumer des Topics braucht es auch.',
    },
  },
  none: {
    absorbed: `Das ${ledger} ignoriert die Wiederholung bereits. Jeder andere Leser des Topics braucht dieselbe Prüfung.`,
    intended: 'Die Anwendung wollte den Abbruch, und Kafka hat ihn ausgeführt.',
    unavailable: `Zu wenige Broker waren übrig. Ein Fehler ist hier die sichere Antwort: Die Anwendung muss die ${transfer} behalten und später mit ihrer fachlichen ID erneut senden.`,
    lasting: `Retries kommen an dieser Störung nicht vorbei. Die Anwendung muss die ${transfer} behalten und den Fehler behandeln.`,
    commitUnknown: `Keine Einstellung verrät, wie ein gescheiterter Commit ausging. Wiederholen ist nur sicher, wenn das ${ledger} die ${transferNumber} prüft.`,
    resend:
      'Idempotenz deckt nicht ab, was neu gesendet wird. Jede Nachricht braucht eine fachliche ID, und ihre Leser müssen eine bekannte ignorieren.',
    transactionTimeout:
      'Eine Transaktion muss kürzer bleiben als transaction.timeout.ms, oder der Wert muss steigen. Solange sie offen ist, warten Consumer mit read_committed hinter ihr.',
    lateCommit:
      'Im klassischen Transaktionsprotokoll kann ein verspäteter Commit oder Schreibzugriff die nächste Transaktion treffen. Version 2 gibt jeder Transaktion eine eigene Epoche; sie braucht Kafka 4 und einen Client, der sie spricht, etwa den von Java.',
    setAside: `Die ${transfer} liegt im Dead-Letter-Topic. Jemand muss den Fehler beheben und sie erneut senden; spätere ${transfers} warten nicht auf sie.`,
    notFenced:
      'Eine Transaktion hält den Output bei diesen Störungen nicht sicher exakt, denn KafkaJS committet sie auch für ein Mitglied, das seine Partition verloren hat. Beim Java-Client und bei librdkafka lehnt der Broker das ab.',
    clientDefect: 'Die Einstellungen stimmen; der Fehler liegt im Client.',
    stalled: 'Hier stand der Rechner still, daraus lässt sich nichts lernen.',
    unknown: 'acklab kennt keine Einstellung, die das bei diesen Störungen sicher behebt.',
  },
});
