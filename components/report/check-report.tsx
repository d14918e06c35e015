import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import {
  ANSWER_PARTS,
  type AnyFinding,
  answerText,
  clientText,
  cureText,
  durabilityTexts,
  findingText,
  headlineText,
  originText,
  outageText,
  runTitle,
  standInText,
  valueText,
} from '@/lib/config/describe';
import { diffLines } from '@/lib/config/diff';
import type { Fix } from '@/lib/config/fix';
import type { Proof } from '@/lib/config/proofs';
import type { ProducerCheck, Setting } from '@/lib/config/types';
import { type Locale, translatorFor } from '@/lib/i18n';
import type { RunView } from '@/lib/view/run-view';
import { renderDocument } from './document';
import { each, Section, Table } from './parts';
import { NotTried, Provenance } from './setup-sections';
import { Stories } from './story-sections';
import { Findings, WarningNotes } from './verdict-sections';

interface Proved {
  proof: Proof;
  /** Those of its runs that were judged. */
  views: RunView[];
}

interface CheckedProducer {
  producer: ProducerCheck;
  activeProfiles: string[];
  proved: Proved[];
  repair?: Fix | null;
}

const wasRun = ({ proof, views }: Proved): boolean => views.length === proof.runs.length;

function Diff({ fix }: { fix: Fix }): ReactNode {
  return (
    <pre>
      {diffLines(fix)
        .map(({ sign, line, text }) => `${String(line).padStart(3)} ${sign} ${text}\n`)
        .join('')}
    </pre>
  );
}

function FindingSection({ title, findings }: { title: string; findings: AnyFinding[] }): ReactNode {
  const t = useTranslations();
  if (findings.length === 0) return null;
  return (
    <Section title={title} whole>
      <ul>
        {each(findings, (finding) => (
          <li>
            {findingText(t, finding)}{' '}
            {finding.line && <span className="muted">({t('check.line', { line: finding.line })})</span>}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Verdict({ producer, activeProfiles }: CheckedProducer): ReactNode {
  const t = useTranslations();
  const { answers, outage, guarantee, name } = producer;
  const profiles = activeProfiles.length > 0 && `${t('check.field.profile')}: ${activeProfiles.join(', ')}`;
  return (
    <>
      <h1>{headlineText(t, producer)}</h1>
      <p>
        <b>{t(`check.guarantee.${guarantee}`)}.</b>{' '}
        {[name, clientText(t, producer), profiles].filter(Boolean).join(' · ')}.{' '}
        <span className="muted">{t('check.onlyThisFile')}</span>
      </p>
      {answers && outage && (
        <Table
          rows={[
            ...ANSWER_PARTS.map((part) => [t(`check.part.${part}`), answerText(t, answers, part)]),
            [t('check.topic'), each(durabilityTexts(t, answers), (text) => <div>{text}</div>)],
            [t('check.outage.question'), outageText(t, outage)],
          ]}
        />
      )}
    </>
  );
}

function ProofSection({ proof, views }: Proved): ReactNode {
  const t = useTranslations();
  const rows = proof.runs.map((planned, side) => {
    const view = wasRun({ proof, views }) ? views[side] : undefined;
    return [runTitle(t, planned), view ? <Findings key="findings" view={view} /> : t('check.proof.waiting')];
  });
  return (
    <Section title={`${t('check.proof.title')}: ${t(`check.proof.kind.${proof.kind}`)}`} whole>
      <p>{t(`check.proof.fault.${proof.weakness}`)}</p>
      <Table rows={rows} />
      {each(views, (view) => (
        <WarningNotes warnings={view.judge.warnings()} scenario={view.scenario} />
      ))}
      <p>
        <b>{t('check.fix.title')}.</b> {cureText(t, proof)}
      </p>
      {proof.fix && <Diff fix={proof.fix} />}
    </Section>
  );
}

function SettingsSection({ producer: { settings, consumer, topic } }: CheckedProducer): ReactNode {
  const t = useTranslations();
  const table = (title: string, list: Setting[]): ReactNode => (
    <Table
      head={[title, t('check.report.value'), t('check.report.origin')]}
      rows={list.map((setting) => [
        <code key="name">{setting.name}</code>,
        valueText(t, setting),
        originText(t, setting),
      ])}
    />
  );
  return (
    <Section title={t('check.settings')} whole>
      <div className="aligned">
        {table(t('check.field.producer'), settings)}
        {table(t(consumer.inFile ? 'check.consumer' : 'check.consumerAssumed'), consumer.settings)}
        {table(t('check.topic'), topic.settings)}
      </div>
    </Section>
  );
}

/** Of the file, it holds only the recognised settings and the lines that a fix changes. */
export function checkReport(checked: CheckedProducer, locale: Locale): string {
  const t = translatorFor(locale);
  const { producer, proved, repair } = checked;
  const run = proved.filter(wasRun);
  const results = run.flatMap(({ views }) => views.map((view) => view.judge.result()));
  const broken = run[0]?.views[0];
  return renderDocument(
    <>
      <Verdict {...checked} />
      <FindingSection title={t('check.refusals')} findings={producer.refusals} />
      {repair && (
        <Section title={t('check.fix.title')} whole>
          <Diff fix={repair} />
        </Section>
      )}
      <FindingSection title={t('check.missing')} findings={producer.missing} />
      <FindingSection title={t('check.ignored')} findings={producer.ignored} />
      <FindingSection title={t('check.notes')} findings={producer.notes} />
      {each(proved, (one) => (
        <ProofSection {...one} />
      ))}
      {broken && <p className="note">{standInText(t, producer)}</p>}
      {broken && <Stories view={broken} most={1} />}
      <SettingsSection {...checked} />
      {broken && <NotTried results={results} />}
      {broken && <Provenance results={results} />}
    </>,
    { locale, title: t('check.report.title') },
  );
}
