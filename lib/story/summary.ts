import type { Translator } from '@/lib/i18n';
import { findingsOf } from '@/lib/verdict/findings';
import { cleanText, findingText, moneyText } from '@/lib/verdict/wording';
import type { RunView } from '@/lib/view/run-view';
import type { Story } from './story';

/** A run's findings, each with what it costs; or else that there is none. */
export function summaryOf(t: Translator, view: RunView): Story['endings'] {
  const counters = view.judge.counters();
  const told = findingsOf(view).map((finding) => {
    const money = moneyText(t, finding);
    return { tone: finding.list, text: findingText(t, finding, counters) + (money ? ` (${money})` : '') };
  });
  return told.length > 0 ? told : [{ tone: 'stored', text: cleanText(t, view) }];
}
