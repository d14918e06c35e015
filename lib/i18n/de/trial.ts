import type { trial as english } from '../en/trial';
import type { Texts } from '../texts';

export const trial: Texts<typeof english> = {
  baseline: 'Keine Störung',
  place: { early: 'Am Anfang', middle: 'In der Mitte' },
  row: {
    crashAfterCommit: 'Absturz, sobald ein Commit gespeichert ist',
    crashWhileBusy: 'Ebenso, mit Arbeit über den Commit hinaus',
    crashBeforeCommit: 'Absturz, bevor ein Commit gespeichert ist',
    crashBeforeAck: 'Absturz nach dem Schreiben, vor dem Ack',
    crashBeforeSend: 'Absturz, bevor geschrieben ist',
    commitOvertakesWrite: 'Request verloren, dann Absturz nach dem Commit',
    crashBeforeEnd: 'Absturz vor dem Commit einer Transaktion',
    loseAck: 'Ein Ack geht verloren',
    freeze: 'Er friert ein und erwacht neben einer zweiten Instanz',
    shutDown: 'SIGTERM und Neustart',
    secondInstance: 'Eine zweite Instanz tritt bei',
    loseOffsetCommit: 'Ein Commit geht verloren',
    loseOffsetAck: 'Das Ack eines Commits geht verloren',
    rejectOffsetCommit: 'Ein Commit wird einmal abgelehnt',
    loseRequest: 'Ein Request geht verloren',
    reject: 'Ein Request wird einmal abgelehnt',
    failAfterWrite: 'Geschrieben, und doch ein Fehler',
    loseEndAck: 'Das Ack eines Transaktionsendes geht verloren',
    loseEnd: 'Ein Transaktionsende geht verloren',
    rejectEnd: 'Ein Transaktionsende wird einmal abgelehnt',
    outage: 'Das Netzwerk fällt aus',
    crashLeader: 'Der Leader stirbt vor der Replikation',
    crashLeaderBeforeAck: 'Der Leader stirbt vor seinem Ack',
    stopFollowers: 'Die Follower stoppen',
    delayAck: 'Ein Ack kommt nach dem Timeout',
    delayRequest: 'Ein Request kommt nach dem Timeout an',
    stallReplication: 'Ein Follower hinkt über den Timeout hinterher',
  },
  state: {
    waiting: 'wartet',
    running: 'läuft',
    clean: 'intakt',
    allowed: 'erlaubt',
    broken: 'gebrochen',
    'not-fired': 'nicht ausgelöst',
    'not-covered': 'nicht abgedeckt',
    'not-judged': 'kein Urteil',
    skipped: 'nicht versucht',
    same: 'derselbe Moment',
  },
  harm: {
    torn: '{count, number} zerrissen',
    lost: '{count, number} verloren',
    phantom: '{count, number} Phantom',
    duplicated: '{count, number} doppelt',
    writtenDespiteError: '{count, number} ohne Ack gespeichert',
    failed: '{count, number} fehlgeschlagen',
    deadLettered: '{count, number} aussortiert',
    reordered: '{count, number} vertauscht',
    aborted: '{count, number} abgebrochen',
  },
  noted: { clean: 'intakt ({counted})', allowed: '{counted} (erlaubt)' },
  verdict: {
    running: '{tried, number} von {planned, plural, one {# Plan} other {# Plänen}} versucht.',
    failed:
      'Nicht bestanden: In {broken, number} von {tried, plural, one {# Plan} other {# Plänen}} hat der Dienst eine Nachricht verloren oder verdoppelt.',
    'not-judged':
      'Kein Urteil: Der Dienst hat {survived, number} von {planned, plural, one {# Plan} other {# Plänen}} überstanden, die übrigen sagen nichts.',
    passed:
      'Bestanden: In {survived, plural, one {# Plan} other {# Plänen}} wurde nichts verloren oder verdoppelt{allowed, plural, =0 {} other {, vom Erlaubten abgesehen}}. Für andere Störungen beweist das nichts.',
  },
  brokenWithoutFault:
    'Nicht bestanden: Der Dienst hat ohne jede Störung eine Nachricht verloren oder verdoppelt.',
  noFaultTried: 'Kein Urteil: Es wurde keine Störung versucht.',
  shown: {
    always: '{of, plural, one {Es lief einmal.} other {Es zeigte sich in jedem von # Läufen.}}',
    sometimes: 'Es hängt vom Timing ab: Es zeigte sich in {times, number} von {of, number} Läufen.',
  },
  gap: {
    baseline: 'Jede Störung, da der Dienst schon ohne sie versagt.',
    budget: '{skipped, plural, one {# Plan} other {# Pläne}} jenseits von --plans.',
    'not-judged': '{notJudged, plural, one {# Plan} other {# Pläne}} ohne Urteil.',
    'not-fired':
      '{notFired, plural, one {# Plan, in dem} other {# Pläne, in denen}} eine Störung ihren Moment nicht fand.',
    'second-instance': 'Störungen mit zwei Instanzen zugleich, da eine zweite nicht starten konnte.',
    'static-member':
      'Störungen mit zwei Instanzen zugleich, da die Session eines statischen Mitglieds abzuwarten wäre.',
    'no-broker-faults': 'Broker-Störungen, die acklab Ihrem eigenen Cluster nie zufügt.',
    'too-slow':
      'Requests und Acks, die nach dem Timeout des Clients kommen: Es ist zu lang, um es abzuwarten.',
    accepted: 'Was der Dienst angenommen und nie gesendet hat. Das zeigt --accepted.',
    identity:
      'Eine Nachricht, die nach einem Neustart erneut gesendet wird. Das zeigt nur --id-field, --id-key oder --id-header.',
    ledger: 'Jede Wirkung außerhalb von Kafka. Die zeigt --booked.',
    'other-topics': 'Was er in andere Topics als --output schreibt.',
    'several-groups':
      'Jede Gruppe für sich: Eine Störung trifft die, die ihre Nachricht zuerst liest oder committet.',
    timer:
      'Jeder Moment seines Commit-Timers. Ob ein solcher Commit die Arbeit überholt, entscheiden Millisekunden.',
    'no-writes': 'Netzwerk- und Broker-Störungen, die beim Schreiben zuschlagen: Der Dienst schreibt nichts.',
    inside: 'Fehler im Dienst selbst, etwa eine Buchung, die scheitert, oder eine ausgefallene Datenbank.',
    pairs: 'Andere Momente und mehrere Störungen zugleich.',
  },
};
