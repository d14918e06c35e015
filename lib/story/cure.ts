import type { cure as texts } from '@/lib/i18n/en/cure';
import { applyChange, changeTo, differences, settingsAt } from '@/lib/scenario/changes';
import { overlay } from '@/lib/scenario/overlay';
import { rerunnable } from '@/lib/scenario/rerun';
import type { Scenario, Settings } from '@/lib/scenario/types';
import type { RunView } from '@/lib/view/run-view';
import { type Anomaly, anomaliesOf } from './anomaly';
import { Evidence } from './evidence';
import { REMEDIES, type Remedy } from './remedies';

export interface Cure {
  why: keyof typeof texts.why;
  /** The list that the message is no longer on afterwards. A business id cures the ledger, and not the log. */
  cures: Anomaly;
  /** Such as `enable.idempotence=true`. */
  settings: string[];
  /** The same run with those settings. */
  scenario: Scenario;
}

export interface NoCure {
  none: keyof typeof texts.none;
}

/** Alters the settings that the message was sent with, and no others that the run has had. */
function withSettings(scenario: Scenario, message: number, wanted: Settings): Scenario {
  const begun = scenario.changes.filter((change) => change.message <= message);
  const own = begun.toSorted((a, b) => a.message - b.message).at(-1);
  const base = own ? scenario : { ...scenario, ...wanted };
  const changes = scenario.changes.map((change) =>
    changeTo(base, change === own ? wanted : applyChange(scenario, change), change.message),
  );
  return { ...base, changes };
}

function differing(before: object = {}, wanted: object = {}, prefix = ''): string[] {
  return Object.entries(differences(before, wanted)).map(([key, value]) => `${prefix}${key}=${value}`);
}

function applied(scenario: Scenario, message: number, remedy: Remedy): Pick<Cure, 'settings' | 'scenario'> {
  const before = settingsAt(scenario, message);
  const wanted = applyChange(before, { message, producer: remedy.producer, application: remedy.application });
  const { topic, consumer } = remedy;
  return {
    settings: [
      ...differing(before.producer, remedy.producer),
      ...differing(scenario.topic, topic),
      ...differing(before.application, remedy.application, 'application.'),
      ...differing(scenario.consumer, consumer, 'consumer.'),
    ],
    scenario: {
      ...overlay(withSettings(scenario, message, wanted), { topic, consumer }),
      // Both describe the run before the change.
      title: '',
      expect: {},
    },
  };
}

/** The smallest change known to cure what is gravest about this message of a settled run. Null if nothing is amiss. */
export function cureFor(view: RunView, message: number): Cure | NoCure | null {
  const anomalies = anomaliesOf(view, message);
  if (anomalies.length === 0) return null;
  const evidence = new Evidence(view, message);
  if (evidence.warned('machine-stalled')) return { none: 'stalled' };
  let refusal: NoCure | undefined;
  for (const anomaly of anomalies) {
    const remedy = REMEDIES[anomaly](evidence);
    if ('none' in remedy) {
      refusal ??= remedy;
      continue;
    }
    const change = applied(rerunnable(view.scenario), evidence.firstOfUnit, remedy);
    if (change.settings.length > 0) return { why: remedy.why, cures: remedy.cures ?? anomaly, ...change };
  }
  return refusal ?? { none: 'unknown' };
}
