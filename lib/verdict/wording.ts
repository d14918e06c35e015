import { moneyOf, type Translator } from '@/lib/i18n';
import type { Counters } from '@/lib/judge/types';
import type { RunView } from '@/lib/view/run-view';
import type { Finding } from './findings';

function isExactlyTwice({ wording, messages }: Finding, counters: Counters): boolean {
  if (wording === 'bookedAgain') return counters.ledger?.extraBookings === messages.length;
  if (wording === 'storedAgain') return counters.extraCopies === messages.length;
  return false;
}

/** Such as "transfer 3 was stored twice". */
export function findingText(t: Translator, finding: Finding, counters: Counters): string {
  const count = finding.messages.length;
  return t(`verdict.finding.${finding.wording}`, {
    count,
    who: t('verdict.who', { count, first: String(finding.messages[0]) }),
    often: t(isExactlyTwice(finding, counters) ? 'verdict.twice' : 'verdict.repeatedly'),
  });
}

/** Such as "+100 EUR"; null where the account is not touched. */
export function moneyText(t: Translator, { list, messages, surplus }: Finding): string | null {
  if (list === 'failed') return t('verdict.unpaid', { money: moneyOf(t, messages.length) });
  return surplus === 0 ? null : `${surplus > 0 ? '+' : '−'}${moneyOf(t, Math.abs(surplus))}`;
}

/** What to say in place of findings when there are none. */
export function cleanText(t: Translator, view: RunView): string {
  const { sent, ledger } = view.judge.counters();
  if (!view.settled) return t('verdict.clean.running');
  return t(`verdict.clean.${sent === 0 ? 'empty' : ledger ? 'booked' : 'stored'}`);
}

/** How much a finished run proves: a failing one a weakness, a clean one only that its faults were survived. */
export function caveatText(
  t: Translator,
  findings: Finding[],
  result: { faults: { fired: number }[]; warnings: { code: string }[] },
): string {
  if (result.warnings.some(({ code }) => code === 'machine-stalled')) return t('verdict.caveat.stalled');
  if (findings.some(({ list }) => list !== 'failed' && list !== 'aborted'))
    return t('verdict.caveat.weakness');
  if (findings.length > 0) return t('verdict.caveat.told');
  const faults = result.faults.reduce((sum, { fired }) => sum + fired, 0);
  return faults > 0 ? t('verdict.caveat.survived', { faults }) : t('verdict.caveat.untested');
}
