import type { report as english } from '../en/report';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const report = ({ transfers, transfer }: GermanWords): Texts<typeof english> => ({
  title: 'Zustellbericht',
  comparisonTitle: 'Vergleichsbericht',
  compared: '{count, number} Konfigurationen im Vergleich',
  noVerdict: 'Dieser Bericht enthält kein Urteil',
  setUp: 'Konfiguration',
  verdict: 'Urteil',
  ranOn: {
    embedded: 'Gelaufen auf dem eingebetteten Cluster von acklab, nicht auf Apache Kafka.',
    local: 'Gelaufen auf Apache Kafka.',
    external: 'Gelaufen auf einem externen Kafka-Cluster.',
  },
  fired: '{count, plural, =0 {nie ausgelöst} one {einmal ausgelöst} other {#-mal ausgelöst}}',
  ranAt: 'Lauf vom {date}',
  savedAt: 'Gespeichert am {date}',
  notPlanned: 'nicht im Lauf',
  proposal: 'Vorschlag, nicht Teil dieses Laufs',
  untold: `{count, plural, one {# weitere ${transfer} ist} other {# weitere ${transfers} sind}} betroffen. Das Labor zeigt aus der Aufzeichnung den Weg jeder einzelnen.`,
  notTried: {
    title: 'Was nicht geprüft wurde',
    faults: 'Diese Störungen: {list}.',
    output: 'Read-Process-Write: Es wurde in kein Output-Topic geschrieben.',
    ledger: 'Die Wirkung außerhalb Kafkas: Kein Consumer lief, also wurde nichts gebucht.',
    moments: 'Dieselben Störungen zu anderen Zeitpunkten oder in anderer Kombination.',
    clients: 'Andere Clients. KafkaJS, Java und librdkafka unterscheiden sich in Standardwerten und Retries.',
    unmodelled:
      'Was acklab nicht abbildet: Failover zwischen Rechenzentren und Stromausfall vor einem Flush.',
  },
  provenance: 'So entstand dieser Bericht',
  repeatOwn: 'Zum Wiederholen dasselbe Programm mit diesen Störungen hinter „acklab proxy“ starten.',
  repeat:
    '{count, plural, one {Als Datei gespeichert, wiederholt dieses Szenario} other {Als Datei gespeichert, wiederholt jedes Szenario}} den Lauf mit „acklab run DATEI“; bei anderem Urteil schlägt der Befehl fehl.',
});
