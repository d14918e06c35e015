import { profileOf } from '@/lib/core/clients/profile';
import type { Defect, DefectCode } from '@/lib/core/clients/types';
import {
  type Anomaly,
  type Harm,
  harmOf,
  isKnownToApplication,
  type KnownHarm,
} from '@/lib/core/view/anomalies';
import type { RunView } from '@/lib/core/view/run-view';
import { CAUSES, type CauseRule } from './causes';
import { HANDLED_AGAIN, NEVER_HANDLED } from './consumer-causes';
import { Evidence } from './evidence';
import { type Finding, findingsOf } from './findings';
import { isUnfenced } from './group/readings';
import { isServicesOwn, type ServiceCause, serviceCauseOf } from './service/causes';
import { isOfService } from './service/instances';
import { Trail } from './service/trail';

/** A cause that lies in Kafka's semantics, whatever the client. */
export type KafkaCause = keyof typeof CAUSES | 'unexplained';

/** These codes are public. One of a client's defect is the judge's warning of the same name. */
export type Cause = KafkaCause | ServiceCause | DefectCode;

export function isKafkaCause(cause: Cause): cause is KafkaCause {
  return cause in CAUSES || cause === 'unexplained';
}

/** Why one message is on one list of the verdict. */
export type Diagnosis = { anomaly: Anomaly; evidence: Evidence } & (
  | { cause: KafkaCause | ServiceCause; defect?: undefined }
  | { cause: DefectCode; defect: Defect }
);

/** A finding, narrowed to the messages with one cause. */
export interface DiagnosedFinding extends Finding {
  list: Exclude<Harm, 'torn' | KnownHarm>;
  cause: Cause;
  isOfService?: true;
}

/** What the log has lost or doubled is lost or doubled everywhere after it, for the same reason. */
function originOf({ view, message }: Evidence, anomaly: Anomaly): Anomaly {
  return view.anomaliesOf(message).find((own) => own === `log.${harmOf(anomaly)}`) ?? anomaly;
}

/** An unfenced commit doubles its own output. As it moves the offset back, it also has later messages read again. */
function isZombiesWork(evidence: Evidence, anomaly: Anomaly): boolean {
  if (anomaly === 'output.duplicated' && evidence.warned('kafkajs-zombie-not-fenced')) return true;
  const setback = HANDLED_AGAIN.includes(anomaly) ? evidence.rereading(anomaly)?.setback : undefined;
  return setback !== undefined && isUnfenced(evidence.view, setback.commit);
}

/** Behind the log, only the consumer can be at fault. A write that a defect loses may also be refused. */
function harmsOf(anomaly: Anomaly): string[] {
  if (anomaly.startsWith('log.')) return anomaly === 'log.failed' ? ['failed', 'lost'] : [harmOf(anomaly)];
  return NEVER_HANDLED.includes(anomaly) ? ['phantom', 'ledger.lost'] : ['phantom'];
}

export function defectBehind(evidence: Evidence, anomaly: Anomaly): Defect | undefined {
  const { defects } = profileOf(evidence.view.environment);
  if (isZombiesWork(evidence, anomaly))
    return defects.find(({ explains }) => explains === 'output.duplicated');
  return defects.find(
    ({ code, explains }) => explains && harmsOf(anomaly).includes(explains) && evidence.warned(code),
  );
}

export function kafkaCauseOf(evidence: Evidence, anomaly: Anomaly): KafkaCause {
  const rules = Object.entries(CAUSES) as [KafkaCause, CauseRule][];
  return (
    rules.find(([, rule]) => rule.explains.includes(anomaly) && rule.shows(evidence, anomaly))?.[0] ??
    'unexplained'
  );
}

/** A service that never did the work has written no output either, and one that books what it never sent has lost it. */
function originInService(evidence: Evidence, anomaly: Anomaly): Anomaly {
  const own = evidence.view.anomaliesOf(evidence.message);
  const origin = originOf(evidence, anomaly);
  if (origin === 'output.lost' && own.includes('ledger.lost')) return 'ledger.lost';
  return harmOf(origin) === 'phantom' && evidence.records.length === 0 && own.includes('log.lost')
    ? 'log.lost'
    : origin;
}

function diagnoseService(evidence: Evidence, anomaly: Anomaly): Diagnosis {
  const origin = originInService(evidence, anomaly);
  // The service's client writes the output too, and can lose it as it would any write.
  const defect = defectBehind(evidence, origin === 'output.lost' ? 'log.lost' : origin);
  if (defect) return { anomaly, evidence, cause: defect.code, defect };
  return { anomaly, evidence, cause: serviceCauseOf(new Trail(evidence), origin) };
}

function diagnoseOne(evidence: Evidence, anomaly: Anomaly): Diagnosis {
  if (isOfService(evidence.view) && isServicesOwn(anomaly)) return diagnoseService(evidence, anomaly);
  const origin = originOf(evidence, anomaly);
  const defect = defectBehind(evidence, origin);
  return {
    anomaly,
    evidence,
    ...(defect ? { cause: defect.code, defect } : { cause: kafkaCauseOf(evidence, origin) }),
  };
}

/** One diagnosis for each list that the message is on, the gravest first. It is read from the run's events alone. */
export function diagnose(view: RunView, message: number): Diagnosis[] {
  const evidence = new Evidence(view, message);
  return view.anomaliesOf(message).map((anomaly) => diagnoseOne(evidence, anomaly));
}

/** The findings that the application was not truthfully told of, the gravest first. It knows of what failed, was aborted or set aside. */
export function unnoticedFindings(view: RunView): DiagnosedFinding[] {
  return findingsOf(view).flatMap((finding) => {
    const { anomaly, list } = finding;
    if (!anomaly || list === 'torn' || isKnownToApplication(list)) return [];
    const causes = finding.messages.map((message) => diagnoseOne(new Evidence(view, message), anomaly).cause);
    return [...new Set(causes)].map((cause) => {
      const messages = finding.messages.filter((_, index) => causes[index] === cause);
      const surplus = Math.round((finding.surplus * messages.length) / finding.messages.length);
      return {
        ...finding,
        list,
        cause,
        messages,
        surplus,
        ...(isOfService(view) && { isOfService: true as const }),
      };
    });
  });
}

/** Such as "lost failover". */
export function kindOf({ list, cause }: DiagnosedFinding): string {
  return `${list} ${cause}`;
}
