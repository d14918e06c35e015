import { applyChange, changeTo, differences, overlayProducer, settingsAt } from '@/lib/core/scenario/changes';
import { nearestFor } from '@/lib/core/scenario/client-rules';
import { type Overlay, overlay } from '@/lib/core/scenario/overlay';
import { rerunnable } from '@/lib/core/scenario/rerun';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import type { RunView } from '@/lib/core/view/run-view';
import { type Diagnosis, diagnose, isKafkaCause, kafkaCauseOf } from '@/lib/explain/diagnosis/diagnose';
import { isOfService } from '@/lib/explain/diagnosis/service/instances';
import { mayCommitAsZombie } from './consumer-precautions';
import { CURES, type CureName, type Excuse, TREATMENTS, type Treatment } from './cures';
import { Rerun } from './rerun';

export interface Cure {
  why: CureName;
  narrows?: CureName;
  /** The list that the message is no longer on afterwards. A business id cures the ledger, and not the log. */
  cures: Anomaly;
  /** Such as `enable.idempotence=true`. */
  settings: string[];
  /** The same run with those settings. */
  scenario: Scenario;
}

export interface NoCure {
  none: Excuse;
}

const PREFIXES = { producer: '', topic: '', application: 'application.', consumer: 'consumer.' };
const SECTIONS = Object.keys(PREFIXES) as (keyof Overlay)[];

function merged(overlays: Overlay[]): Overlay {
  const sections = SECTIONS.filter((section) => overlays.some((one) => one[section]));
  return Object.fromEntries(
    sections.map((section) => [section, Object.assign({}, ...overlays.map((one) => one[section]))]),
  );
}

/** Alters the settings that the message was sent with, and no others that the run has had. */
function withOverlay(
  scenario: Scenario,
  message: number,
  { producer, application, ...rest }: Overlay,
): Scenario {
  const wanted = applyChange(settingsAt(scenario, message), { message, producer, application });
  const begun = scenario.changes.filter((change) => change.message <= message);
  const own = begun.toSorted((a, b) => a.message - b.message).at(-1);
  const base = own ? scenario : { ...scenario, ...wanted };
  const changes = scenario.changes.map((change) =>
    changeTo(base, change === own ? wanted : applyChange(scenario, change), change.message),
  );
  // Title and `expect` describe the run before the change.
  return { ...overlay({ ...base, changes }, rest), title: '', expect: {} };
}

function settingLines({ scenario, producer, application, isBank }: Rerun, wanted: Overlay): string[] {
  const before = { ...scenario, producer, application };
  return SECTIONS.flatMap((section) =>
    Object.entries(differences(before[section] ?? {}, wanted[section] ?? {})).map(
      ([key, value]) => `${PREFIXES[section]}${key}${key === 'retries' && !isBank ? '>=' : '='}${value}`,
    ),
  );
}

/** With whatever else the bank's client needs changed before it takes these settings. */
function acceptable(wanted: Overlay, { isBank, scenario, producer }: Rerun): Overlay {
  if (!isBank || !wanted.producer) return wanted;
  const asked = overlayProducer(producer, wanted.producer);
  return merged([wanted, { producer: differences(asked, nearestFor(scenario.client, asked)) }]);
}

/** Undefined where it does not fit, changes nothing, or needs a change in a program that is the user's. */
function prescribe(why: CureName, rerun: Rerun): Cure | undefined {
  const { settings: own, besides = [], fits, clears = rerun.anomaly } = CURES[why];
  const isForBank = own.application ?? own.consumer;
  if ((isForBank && !rerun.isBank) || fits?.(rerun) === false) return undefined;
  const wanted = acceptable(merged([own, ...besides.map((precaution) => precaution(rerun) || {})]), rerun);
  const settings = settingLines(rerun, wanted);
  if (settings.length === 0) return undefined;
  const scenario = rerun.isBank
    ? withOverlay(rerunnable(rerun.scenario), rerun.unit.first, wanted)
    : rerun.scenario;
  return { why, cures: clears, settings, scenario };
}

function treatmentOf({ cause, defect }: Diagnosis): Treatment {
  return TREATMENTS[defect ? defect.symptom : isKafkaCause(cause) ? cause : 'unexplained'];
}

function excuseFor(diagnosis: Diagnosis): Excuse {
  const { anomaly, cause, evidence } = diagnosis;
  const isAbsorbed = anomaly === 'log.duplicated' && evidence.all('booked').some(({ ignored }) => ignored);
  if (isAbsorbed) return 'absorbed';
  const wantsTransaction = treatmentOf(diagnosis).cures.includes('consumerTransaction');
  if (wantsTransaction && mayCommitAsZombie(new Rerun(evidence, anomaly))) return 'notFenced';
  // What keeps the outcome unknown is what would have failed the send.
  return (
    cause === 'outcome-unknown' ? TREATMENTS[kafkaCauseOf(evidence, 'log.failed')] : treatmentOf(diagnosis)
  ).otherwise;
}

/** The smallest change known to cure what is gravest about this message of a settled run. Null if nothing is amiss, and for a service, which gets advice. */
export function cureFor(view: RunView, message: number): Cure | NoCure | null {
  const diagnoses = diagnose(view, message);
  const [gravest] = diagnoses;
  if (!gravest || isOfService(view)) return null;
  if (gravest.evidence.warned('machine-stalled')) return { none: 'stalled' };
  for (const diagnosis of diagnoses) {
    const rerun = new Rerun(diagnosis.evidence, diagnosis.anomaly);
    const { cures, narrows } = treatmentOf(diagnosis);
    const cure = cures.map((why) => prescribe(why, rerun)).find(Boolean);
    if (cure) return narrows && prescribe(narrows, rerun) ? { ...cure, narrows } : cure;
  }
  return { none: excuseFor(gravest) };
}
