import type { EnglishWords } from '../words';

export const verdict = ({ transfers, transfer, Ledger }: EnglishWords) =>
  ({
    lead: `{sent, plural, one {# ${transfer}} other {# ${transfers}}} sent, {copies, number} in the log`,
    who: `{count, plural, one {${transfer} {first}} other {# ${transfers}}}`,
    finding: {
      torn: 'a torn transaction lacks {who}',
      acknowledgedButLost: '{who} {count, plural, one {was} other {were}} acknowledged but lost',
      lostUnnoticed: '{who} {count, plural, one {was} other {were}} lost unnoticed',
      lost: '{who} {count, plural, one {was} other {were}} lost',
      missing: '{who} {count, plural, one {is} other {are}} missing',
      neverBooked: '{who} {count, plural, one {was} other {were}} never booked',
      missingInOutput: '{who} {count, plural, one {is} other {are}} missing from the output topic',
      phantom:
        '{who} {count, plural, one {was} other {were}} booked, but {count, plural, one {is} other {are}} not committed in the log',
      phantomInOutput:
        '{who} {count, plural, one {is} other {are}} in the output topic, but not committed in the log',
      phantomEverywhere:
        '{who} {count, plural, one {was} other {were}} booked and passed on, but {count, plural, one {is} other {are}} not committed in the log',
      bookedAgain: '{who} {count, plural, one {was} other {were}} booked {often}',
      storedAgain: '{who} {count, plural, one {was} other {were}} stored {often}',
      outputAgain: '{who} {count, plural, one {was} other {were}} written to the output topic {often}',
      writtenDespiteError: '{who} {count, plural, one {was} other {were}} stored despite an error',
      refused: '{who} {count, plural, one {was} other {were}} refused',
      failed: '{who} failed with {count, plural, one {an error} other {errors}}',
      reordered: '{who} {count, plural, one {is} other {are}} out of order',
      aborted: '{who} {count, plural, one {was} other {were}} aborted',
    },
    twice: 'twice',
    repeatedly: 'more than once',
    unpaid: '{money} not paid',
    more: 'and {count, plural, one {# more finding} other {# more findings}}',
    clean: {
      running: 'nothing amiss so far',
      stored: 'each stored once',
      booked: 'each booked once',
      own: 'each stored once; unsent ones and readers not tested',
      inconclusive: 'no verdict can be given',
      empty: 'nothing to judge',
    },
    provisional: 'Provisional',
    provisionalWhy:
      'Retries and replicas may still change this. The verdict comes once the run has stopped and the cluster has healed.',
    caveat: {
      weakness: 'One such run proves the weakness.',
      told: 'The application knew, and must deal with it.',
      survived:
        '{faults, plural, one {This fault was} other {These # faults were}} survived. That is no proof for others.',
      untested: 'No fault fired, so this run proves nothing.',
      inconclusive: 'See the note: this run neither passes nor fails.',
      stalled: 'The machine froze, so this run proves nothing.',
    },
    part: { log: 'Producer → log', output: 'Log → output topic', ledger: `${Ledger}, outside Kafka` },
    once: 'each once',
    untested: 'not tested',
    counters: 'Counters',
    counter: {
      sent: 'sent',
      acknowledged: 'acknowledged',
      retries: '{count, plural, one {retry} other {retries}}',
      copies: 'stored',
      duplicated: 'duplicated',
      deduplicated: 'deduplicated',
      lost: 'lost',
      failed: 'failed',
      writtenDespiteError: 'error but stored',
      reordered: 'out of order',
      aborted: 'aborted',
      phantom: 'phantom',
      torn: 'torn off',
    },
  }) as const;
