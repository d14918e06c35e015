import type * as english from '../en/check-frameworks';
import type { Texts } from '../texts';

export const frameworkRemarks: Texts<
  typeof english.refusals & typeof english.ignored & typeof english.notes & typeof english.undecided
> = {
  beginsNoTransaction:
    'Das Framework beginnt hier keine Transaktion; ein Producer mit transactional.id kann daher nicht senden.',
  quotedKey: 'Alpakka findet keinen Schlüssel, der in Anführungszeichen steht, und bricht bei {key} ab.',
  workerLacksExactlyOnce:
    'Der Connector wird abgelehnt: {key}=required braucht exactly.once.source.support=enabled für seinen Ziel-Cluster.',
  needsExactlyOnce: '{key} bewirkt ohne DeliveryGuarantee.EXACTLY_ONCE nichts.',
  alpakkaCode:
    'Der Code kann diese Einstellungen überschreiben, und ein Transactional-Flow macht den Producer transaktional. Angenommen wird, dass er beides nicht tut.',
  streamCommits:
    'Der Stream committet. Angenommen wird, dass er das nach der Verarbeitung tut, etwa mit committableSource und einem Committer. atMostOnceSource committet davor, plainSource nie. `acklab trial` prüft den Code.',
  debeziumRepeats:
    'Debezium Server speichert seine Position nach dem Schreiben. Nach einem Absturz sendet er die Änderungen seitdem erneut.',
  mirrorStoresPosition:
    'MirrorMaker speichert seine Position in der Quelle erst, wenn die Kopie geschrieben ist.',
  mirrorNeedsRest:
    'Mit mehr als einem MirrorMaker-Prozess braucht das außerdem dedicated.mode.enable.internal.rest=true.',
  nestAnswersErrors:
    'Wirft ein @MessagePattern-Handler, sendet Nest den Fehler als Antwort und macht weiter, außer bei einer KafkaRetriableException.',
  needsCheckpoints:
    'Das gilt nur mit Checkpoints, die diese Datei nicht einschaltet. Angenommen wird, dass der Job oder sein Cluster es tut.',
  unalignedCheckpoints:
    'Mit CheckpointingMode.AT_LEAST_ONCE kann ein Neustart einen Record erneut verarbeiten; eine spätere Transaktion enthält ihn dann noch einmal.',
  transactionTooLong:
    '{key} liegt über den 15 Minuten, die ein Broker standardmäßig erlaubt. Ist sein transaction.max.timeout.ms nicht erhöht, startet der Sink nicht.',
  flinkBundlesClient:
    'Bis Flink 1.15 bringt der Connector einen Client vor 3.0 mit, dessen Standard acks=1 ist. Für einen solchen Job bitte die Client-Version angeben.',
  unseenInclude:
    'Eine eingebundene Datei kann diese Einstellungen ergänzen. Um die Datei ohne sie zu bewerten, include auf einen leeren Wert setzen.',
  unseenBlock: '{key} baut auf einem Block auf, der nicht in dieser Datei steht.',
  mayFallBack: 'Die Antwort hängt davon ab, ob der Code {key} mit dem Block der Bibliothek verbindet.',
  whichSink: '{key} kommt aus einer Variablen; der Sink ist also vielleicht nicht Kafka.',
  flinkPrefix:
    'EXACTLY_ONCE ohne setTransactionalIdPrefix: Manche Versionen des Connectors lehnen das ab, andere nehmen eine ID, die sich alle solchen Jobs teilen.',
  flinkCheckpoints: 'Der Code kann Checkpoints abschalten, und ohne sie gibt der Sink keine Garantie.',
};
