import type * as english from '../en/check-consumers';
import type { Texts } from '../texts';

export const consumerRemarks: Texts<
  typeof english.refusals & typeof english.notes & typeof english.undecided
> = {
  notADeserializer: '{key} nennt einen Serializer, der Consumer lässt sich also nicht erzeugen.',
  producerRefused: 'Er committet nur zusammen mit dem Producer der Anwendung, und der startet nicht.',
  heartbeatTooSlow: 'heartbeat.interval.ms muss unter session.timeout.ms liegen.',
  pollIntervalBelowSession: '{key} muss mindestens session.timeout.ms sein, also {detail}.',
  notWithConsumerProtocol:
    'Mit group.protocol=consumer bestimmt der Broker {key}, und der Client lehnt den Schlüssel ab.',
  commitsInPoll:
    'Auto-Commit geschieht in poll() und close(), für alles, was frühere Polls geliefert haben. Das ist nur sicher, solange jeder Record vor dem nächsten dieser Aufrufe fertig verarbeitet ist: nicht in einem anderen Thread, in einem Puffer oder von einer Exception abgebrochen. `acklab trial` prüft den Code.',
  storesOnDelivery:
    'librdkafka merkt den Offset eines Records schon bei der Übergabe vor, und ein Timer committet ihn, ob die Arbeit getan ist oder nicht.',
  commitsAfterHandler:
    'KafkaJS committet eine Nachricht, sobald ihr Handler zurückgekehrt ist. Angenommen wird, dass er seine Arbeit abwartet und bei einem Fehler eine Exception wirft. `acklab trial` prüft den Code.',
  manualCommit:
    'Der Code committet selbst. Angenommen wird, dass er das nach der Arbeit tut; `acklab trial` prüft es.',
  manualStore:
    'Der Code merkt jeden Offset vor, und ein Timer committet ihn. Angenommen wird, dass er ihn nach der Arbeit vormerkt; `acklab trial` prüft es.',
  manualAck:
    'Der Listener bestätigt jeden Record selbst. Angenommen wird, dass er das nach der Arbeit tut; `acklab trial` prüft es.',
  commitsAfterListener:
    'Der Container committet nur Records, für die der Listener zurückgekehrt ist. Auf Arbeit, die er an einen anderen Thread gibt, wird nicht gewartet.',
  commitsAfterFlush:
    'Das Framework committet Offsets erst, nachdem es die Ergebnisse ihrer Records geschrieben hat.',
  commitsAcknowledged:
    'Der Connector committet, was die Anwendung bestätigt hat. Angenommen wird, dass das nach der Arbeit geschieht; `acklab trial` prüft es.',
  offsetsInTransaction:
    'Das Framework committet die Offsets in der Transaktion, die auch die Ausgabe enthält. Wer diese liest, braucht read_committed.',
  codeSendsOffsets:
    'Der Code committet seine Offsets mit {key} in einer Transaktion. Angenommen wird, dass jede Ausgabe in dieselbe geht; `acklab trial` prüft es.',
  pollsAhead:
    'Der Connector pollt der Arbeit voraus, und mit {key}=true committet der Client alles Gepollte, ob fertig oder nicht.',
  sinkBuffers:
    'Mit {key}=true committet der Client alles, was der Task erhalten hat, auch was dieser noch nicht geschrieben hat.',
  commitsLatest:
    'Der Connector committet den höchsten bestätigten Offset. Angenommen wird, dass die Records in ihrer Reihenfolge fertig werden; sonst kann ein Commit einen unfertigen überholen. `acklab trial` prüft den Code.',
  commitsFirst:
    '{key} committet die Records, bevor sie verarbeitet sind. Der Commit gehört hinter die Arbeit.',
  newGroupAtEachStart:
    'Er nennt keine Gruppe oder eine zufällige, also tritt jeder Start einer neuen bei, am Ende des Topics. Was bis dahin nicht erledigt war, wird übersprungen. Er braucht eine feste Gruppe.',
  javaAssumed:
    'Kein Schlüssel verrät den Client, angenommen wird der von Java. Mit librdkafka oder einer Anbindung daran können dieselben Einstellungen verlieren.',
  annotationDecides: '@KafkaListener kann Offset-Strategie, Fehlerstrategie und Startpunkt anders wählen.',
  startsAtLatest:
    'Mit auto.offset.reset=latest beginnt eine Gruppe ohne committeten Offset am Ende. Sie überspringt, was davor kam: beim ersten Start, auf einer neuen Partition und wenn ihre Offsets verfallen sind.',
  readsAborted: 'Mit read_uncommitted erhält er auch die Records abgebrochener Transaktionen.',
  handsOver:
    'Auto-Commit ist nur sicher, wenn die Arbeit vor dem nächsten Poll getan ist, und {key} gibt sie an einen anderen Thread. `acklab trial` prüft, ob das verliert.',
  commitsHandedOver:
    '{key} gibt die Arbeit weiter, und der Code committet dann, ohne erkennbar auf sie zu warten. `acklab trial` prüft, ob das verliert.',
  handlerDoesNotWait:
    'KafkaJS committet, sobald der Handler zurückkehrt, und der Handler wartet nicht auf {key}. `acklab trial` prüft, ob das verliert.',
  noGroup:
    'Dieser Consumer hat keine Gruppe und committet daher nichts. Wo er nach einem Absturz weitermacht, bestimmt sein Code.',
  commitLeftToCode:
    'Dies sind eigene Schlüssel der Anwendung, und keiner sagt, wie sie committet. Das steht in ihrem Code.',
  consumerNotModelled: 'Wann dieser Client seine Offsets committet, ist nicht nachgebildet.',
  ownValue: 'Der Client nimmt diesen Wert für {key} nicht an, also entscheidet der Code, was er bedeutet.',
};

export const reading: Texts<typeof english.reading> = {
  tryIt: '`acklab trial` lässt den Dienst abstürzen und zählt, was er verloren oder doppelt getan hat.',
  timers: 'Timer',
  sample: 'Consumer in Python',
  commits: 'Wann er committet',
  time: 'Zeit für einen Record',
  timeShared:
    'Im Mittel {time}, denn ein Poll kann {records, number} liefern und {key} erlaubt {whole}. Danach entfernt die Gruppe das Mitglied, und ein anderes wiederholt, was nicht committet war.',
  timeAlone:
    '{time} ({key}). Danach kann die Gruppe das Mitglied entfernen, und ein anderes wiederholt, was nicht committet war.',
  needsStore:
    'Das braucht auch Code: jeden Offset nach seiner Arbeit vormerken, mit store_offsets() oder StoreOffset(). Ohne diesen Aufruf wird nie etwas committet.',
  needsCommit:
    'Das braucht auch Code: nach der Arbeit committen. Ohne diesen Aufruf wird nie etwas committet.',
  standIn: 'KafkaJS springt ein und committet wie dieser Consumer.',
  timerStandIn: 'Es hat keinen solchen Timer und committet deshalb kurz vor der Buchung.',
  ownHandler: 'Der Handler ist der von acklab, nicht der der Anwendung.',
  kind: {
    crash: 'Absturz',
    failing: 'Fehlschlag',
    newGroup: 'Neue Gruppe',
    slow: 'Zu langsam',
    abort: 'Abbruch',
  },
  fault: {
    commitsFirst: 'Der Consumer stürzt nach einem Commit ab, vor der Buchung.',
    commitsWhileBusy:
      'Der Offset wird committet, bevor seine Buchung fertig ist, und der Consumer stürzt ab.',
    commitsQueue: 'Der Timer committet, was noch auf einen Worker wartet, und der Consumer stürzt ab.',
    readsAgain: 'Der Consumer stürzt nach einer Buchung ab, vor dem Commit.',
    skipsFailed: 'Eine Buchung scheitert bei jedem Versuch.',
    startsAtLatest: 'Zehn Überweisungen liegen im Topic, bevor die Gruppe zum ersten Mal startet.',
    tooSlow: 'Eine Buchung dauert doppelt so lang, wie die Gruppe erlaubt.',
    readsAborted: 'Ein Producer bricht eine Transaktion ab, deren Records schon im Log stehen.',
  },
};
