import { type Harm, isKnownToApplication } from '@/lib/core/view/anomalies';
import type { RunView } from '@/lib/core/view/run-view';
import { coverageOf } from '@/lib/explain/diagnosis/coverage';
import { type Finding, findingsOf } from '@/lib/explain/diagnosis/findings';
import { moneyOf, type Translator } from '@/lib/i18n';

/** Only a settled run in which everything could be judged, and whose plan was not idle, is `stored`. */
export type Tone = Harm | 'stored' | 'undecided';

/** One finding in words, or else that there is none. */
export interface Clause {
  tone: Tone;
  /** Such as "transfer 3 was stored twice". */
  claim: string;
  /** Such as "+100 EUR"; null where no account is touched. */
  money: string | null;
  /** Both together. */
  text: string;
}

/** What every page, report and terminal says of a run. */
export interface Sentence {
  /** Such as "10 transfers sent, 11 in the log". */
  lead: string;
  /** The gravest first. */
  clauses: [Clause, ...Clause[]];
  /** Such as "and 2 more findings"; null if the clauses tell all. */
  more: string | null;
  /** How much a finished run proves: a failing one a weakness, a clean one only that its faults were survived. */
  caveat: string;
}

/** A program that failed, or records that cannot be told apart: such a run is never green. */
function isInconclusive(view: RunView): boolean {
  return view.warnings().some(({ code }) => code === 'command-failed' || code === 'retry-or-new-record');
}

function isExactlyTwice(view: RunView, { anomaly, messages }: Finding): boolean {
  const { ledger, extraCopies } = view.judge.counters();
  if (anomaly === 'ledger.duplicated') return ledger?.extraBookings === messages.length;
  return anomaly === 'log.duplicated' && extraCopies === messages.length;
}

function moneyText(t: Translator, { list, messages, surplus }: Finding): string | null {
  if (list === 'failed') return t('verdict.unpaid', { money: moneyOf(t, messages.length) });
  return surplus === 0 ? null : `${surplus > 0 ? '+' : '−'}${moneyOf(t, Math.abs(surplus))}`;
}

function cleanClaim(view: RunView): 'running' | 'empty' | 'inconclusive' | 'own' | 'booked' | 'stored' {
  const { sent, ledger } = view.judge.counters();
  if (!view.settled) return 'running';
  if (sent === 0) return 'empty';
  if (isInconclusive(view)) return 'inconclusive';
  if (view.judge.ownClient) return 'own';
  return ledger ? 'booked' : 'stored';
}

/** A service's input is acklab's own, so only what was looked at behind it can be green. */
function cleanClaimOfService(view: RunView): 'both' | 'ledger' | 'output' | 'accepted' | 'blind' | undefined {
  const service = view.judge.ownClient?.service;
  if (!service || cleanClaim(view) !== 'own') return undefined;
  const { ledger, output, input, accepted } = service;
  if (ledger) return output ? 'both' : 'ledger';
  return output ? 'output' : input ? 'blind' : accepted ? 'accepted' : undefined;
}

function whoText(t: Translator, view: RunView, { messages }: Finding): string {
  const [first = 0] = messages;
  const id = messages.length === 1 ? view.judge.ownClient?.idOf(first) : undefined;
  return id === undefined || id === String(first)
    ? t('verdict.who', { count: messages.length, first: String(first) })
    : t('service.who', { id });
}

function leadText(t: Translator, { judge }: RunView): string {
  const { sent, copies } = judge.counters();
  const service = judge.ownClient?.service;
  if (!service) return t('verdict.lead', { sent, copies });
  return t(service.input ? 'service.lead.input' : 'service.lead.written', { sent, copies });
}

/** Without a finding, it says that there is none. */
export function clauseOf(t: Translator, view: RunView, finding: Finding | undefined): Clause {
  if (!finding) {
    const ofService = cleanClaimOfService(view);
    const claim = t(ofService ? `service.clean.${ofService}` : `verdict.clean.${cleanClaim(view)}`);
    const isSeen = view.settled && !isInconclusive(view) && ofService !== 'blind';
    return {
      tone: isSeen && coverageOf(view) !== 'none' ? 'stored' : 'undecided',
      claim,
      money: null,
      text: claim,
    };
  }
  const count = finding.messages.length;
  const claim = t(`verdict.finding.${finding.wording}`, {
    count,
    who: whoText(t, view, finding),
    often: t(isExactlyTwice(view, finding) ? 'verdict.twice' : 'verdict.repeatedly'),
  });
  const money = view.judge.ownClient ? null : moneyText(t, finding);
  return { tone: finding.list, claim, money, text: money ? `${claim} (${money})` : claim };
}

export function caveatText(t: Translator, view: RunView, findings: Finding[]): string {
  if (!view.settled) return t('verdict.provisionalWhy');
  if (view.warnings().some(({ code }) => code === 'machine-stalled')) return t('verdict.caveat.stalled');
  if (isInconclusive(view)) return t('verdict.caveat.inconclusive');
  if (findings.some(({ list }) => !isKnownToApplication(list))) return t('verdict.caveat.weakness');
  if (findings.length > 0) return t('verdict.caveat.told');
  if (cleanClaimOfService(view) === 'blind') return t('service.blindCaveat');
  const faults = view.timeline.firings.length;
  return faults > 0 ? t('verdict.caveat.survived', { faults }) : t('verdict.caveat.untested');
}

/** The verdict in words, with at most `most` clauses. */
export function sentenceOf(t: Translator, view: RunView, most = Number.POSITIVE_INFINITY): Sentence {
  const findings = findingsOf(view);
  const [gravest, ...others] = findings.slice(0, most);
  return {
    lead: leadText(t, view),
    clauses: [clauseOf(t, view, gravest), ...others.map((finding) => clauseOf(t, view, finding))],
    more: findings.length > most ? t('verdict.more', { count: findings.length - most }) : null,
    caveat: caveatText(t, view, findings),
  };
}
