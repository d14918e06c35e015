import type { charts as english } from '../en/charts';
import type { Texts } from '../texts';

export const charts: Texts<typeof english> = {
  seconds: '{seconds, number}\u00a0s',
  wait: {
    seconds: '{count, number, ::.#}\u00a0s',
    minutes: '{count, number, ::.#}\u00a0min',
    hours: '{count, number, ::.#}\u00a0h',
  },
  total: 'Laufende Summe',
  provisional: 'Laufende Summe, vorläufig',
  producer: 'Producer-ID {id}, Epoch {epoch, number}',
  sequence: {
    title: 'Sequenznummern',
    empty: 'Ein Punkt je gesendetem Batch',
    none: 'Keine im Request; zeigt Nachrichtennummern',
    several: 'Eine Linie je Partition und Producer-Epoch',
    sequenceLine: 'Sequenz',
    messageLine: 'Nachrichtennummer',
    again: '{name} erneut',
    repeated: 'Sequenz {sequence} erneut',
    lost: '{name} verloren',
    lostAsRepeat: '{name} verloren, Sequenz {sequence} erneut',
    failed: '{name} fehlgeschlagen',
  },
  retries: {
    title: 'Retries',
    count: '{count, plural, one {# Retry} other {# Retries}}',
    only: '1 Retry, für {name}',
  },
  harm: {
    title: 'Duplikate und Verluste',
    duplicated: '{count, number} dupliziert',
    deduplicated: '{count, number} dedupliziert',
    lost: '{count, number} verloren',
    outputTwice: '{count, number} doppelt im Output',
    notInOutput: '{count, number} nicht im Output',
    bookedTwice: '{count, number} doppelt gebucht',
    neverBooked: '{count, number} nie gebucht',
  },
  strips: {
    title: 'Sequenznummern und Retries',
    note: 'Eine Marke je Request; die Zahl ist seine Sequenznummer, ein Pfeil führt zum Retry',
    noSequence: 'Keine Sequenz im Request',
    requestLost: 'Request für {name} verloren',
    answerLost: 'Ack für {name} verloren',
    timedOut: 'Timeout bei {name}',
    error: 'Fehler bei {name}',
    cut: 'keine Antwort auf {name}',
  },
};
