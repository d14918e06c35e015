import type * as english from '../en/check-clients';
import type { Texts } from '../texts';

export const clientRemarks: Texts<typeof english.refusals & typeof english.notes & typeof english.undecided> =
  {
    needsOneOpenRequest:
      'Mit Producer.Idempotent braucht Sarama Net.MaxOpenRequests = 1, der Wert ist aber {detail}.',
    inFlightNeedsNoIdempotence:
      'franz-go nimmt MaxProduceRequestsInflightPerBroker nur mit DisableIdempotentWrite an.',
    syncNeedsReturn:
      'Für einen SyncProducer müssen Producer.Return.Successes und Producer.Return.Errors true sein.',
    versionTooOld:
      'Idempotenz und Transaktionen brauchen Kafka {detail}, der Client ist aber auf eine ältere Version eingestellt.',
    deliveryTimeoutBelow: '{key} muss mindestens {detail} sein.',
    optionsExclude: '{key} und {detail} schließen einander aus.',
    needsOption: '{key} braucht die Option {detail}.',
    unknownKeyword: 'Der Konstruktor kennt kein Argument {key} und bricht bei einem unbekannten ab.',
    notInThisRelease: '{detail} hat keine Einstellung wie {key}.',
    writerAsksNoAck:
      'Ein Writer verlangt ohne RequiredAcks kein Ack. Nur bei NewWriter ist all der Standard.',
    zeroMeansAll:
      'Für NewWriter gilt ein RequiredAcks von 0 als nicht gesetzt, und er wartet auf alle Replikate.',
    noIdempotence:
      'Dieser Client hat keinen idempotenten Producer, mehr als „mindestens einmal“ geben seine Einstellungen also nicht her. Die Consumer müssen Wiederholungen an einer fachlichen ID erkennen.',
    errorsUnheard:
      'Der Code erfährt nicht, wenn das Schreiben endgültig scheitert: Async hat keine Completion, oder Return.Errors ist aus.',
    switchesIdempotenceOff:
      '{key}={detail} schaltet die Idempotenz ab, die kafka-python standardmäßig hat. Im Log steht nur eine Warnung.',
    defaultsChanged:
      'Das gilt für kafka-python {detail}. Vor 3.0 ist der Standard acks=1 ohne Idempotenz, vor 2.2 zudem ohne Retries. Bitte die eingesetzte Version wählen.',
    commitsMarks:
      'Ein Timer committet nur die Records, die der Code markiert hat. Es wird angenommen, dass er nach der Arbeit markiert; `acklab trial` prüft das.',
    commitsEarlierPolls:
      'franz-go committet, was ein Poll geliefert hat, erst wenn der nächste begonnen hat. Das ist nur sicher, wenn die Arbeit dann erledigt ist und nicht in einer anderen Goroutine läuft. `acklab trial` prüft den Code.',
    commitsGreedily:
      'Mit GreedyAutoCommit committet ein Timer alles Gepollte, ob die Arbeit erledigt ist oder nicht.',
    commitsInBackground:
      'aiokafka committet per Timer in einem eigenen Task alles, was es übergeben hat. Bei jedem await der Arbeit kann ihr Record committet werden, bevor sie erledigt ist.',
    readCommitsFirst:
      'ReadMessage committet eine Nachricht, bevor es sie zurückgibt. Sicher ist FetchMessage, mit CommitMessages nach der Arbeit.',
    methodDecides:
      'Bei kafka-go entscheidet der Code: ReadMessage committet vor der Arbeit, FetchMessage überlässt das CommitMessages.',
    codeSendsOffsets:
      'Der Code committet seine Offsets in einer Transaktion. Es wird angenommen, dass sie seine ganze Ausgabe enthält; `acklab trial` prüft das. Wer diese Ausgabe liest, braucht read_committed.',
    sessionSendsOffsets:
      'Die Session committet die Offsets in der Transaktion, die die Ausgabe enthält. Wer diese Ausgabe liest, braucht read_committed.',
    groupIsDrawn:
      'Der Name der Gruppe scheint bei jedem Start neu zu sein. Ein Neustart findet dann keinen committeten Offset vor.',
    notParsed: 'Der Code ließ sich hier nicht parsen, eine Einstellung kann also übersehen worden sein.',
    noCommitInView:
      'Hier werden Records gelesen, aber der Aufruf, der sie committet, steht nicht in dieser Datei. Ohne ihn beginnt ein Neustart dort, wo eine neue Gruppe beginnen würde.',
    readsElsewhere:
      'Der Reader wird in anderem Code benutzt. ReadMessage kann dort verlieren, FetchMessage mit CommitMessages nicht.',
    readsBothWays:
      'Der Code liest mit ReadMessage, das verlieren kann, und mit FetchMessage. Was davon hier gilt, wird nicht verfolgt.',
    errorsLost:
      'Was endgültig nicht geschrieben wird, kann verworfen werden, ohne dass der Code es erfährt; acks=all verspricht hier also nichts. Async braucht eine Completion, Sarama braucht Return.Errors.',
    whichWriter:
      'Ohne acks entscheidet der Code: Ein Writer von kafka-go verlangt keines, einer von NewWriter alle.',
    versionDecides:
      'Mit einer api_version unter 0.11 schaltet der Client seine Idempotenz ab, und diese steht nicht in der Datei.',
    earlierRelease:
      'Nur frühere Versionen des Clients kennen {key}, und ihre Standardwerte können abweichen. Bitte die Version des Clients angeben.',
    textForNumber:
      '{key} ist ein Text, den der Client nicht mit einer Zahl vergleichen kann, sobald er das muss.',
  };
