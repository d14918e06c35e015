import type { serviceRun as english } from '../en/service-run';
import type { Texts } from '../texts';

export const serviceRun: Texts<typeof english> = {
  title: 'Ihr Dienst',
  limits: 'acklab sieht seine Requests, nicht was er dazwischen tut.',
  ledger: 'Das Kontobuch ist, was --booked ausgab, wann immer es gefragt wurde.',
  fed: 'Den Input hat acklab geschrieben.',
  instances: 'Instanzen',
  instance: 'Instanz {instance, number}',
  running: 'läuft',
  toTheEnd: 'lief bis zum Ende',
  inputPart: 'acklab → Input',
  rewrites: 'Erneut gesendet',
  exit: 'Exit {status}',
  topics: 'Topics',
  role: {
    input: 'Input',
    judged: 'Beurteilt',
    output: 'Output',
    deadLetter: 'Dead Letters',
    other: 'Nicht beurteilt',
  },
  ids: 'Ihre IDs',
  group: 'Gruppe {group}',
  noGroup: 'Ohne Gruppe',
  groupSum:
    '{who}, auf {topic}: {delivered, number} zugestellt, {deliveredAgain, number} erneut zugestellt, {committed, number} committet.',
  untested: {
    ledger: 'Die Wirkung außerhalb Kafkas: Es gab keinen Befehl für --booked.',
    output: 'Was er weiterschreibt: Mit --output wurde kein Topic genannt.',
  },
  mark: {
    delivery: 'Zustellung',
    delivered: 'Zugestellt',
    deliveredAgain: 'Erneut zugestellt',
    inLedger: 'Im Kontobuch',
    inLedgerAgain: 'Erneut im Kontobuch',
    notInLedger: 'Nicht im Kontobuch',
    goneFromLedger: 'Aus dem Kontobuch entfernt',
    ledger: 'Kontobuch',
    fed: 'Von acklab geschrieben',
    exits: 'Endet',
  },
};
