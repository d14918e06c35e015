import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { RunView } from '@/lib/core/view/run-view';
import { assumptionTexts } from '@/lib/features/config/assumptions';
import {
  ANSWER_PARTS,
  type AnyRemark,
  answerText,
  clientText,
  consumerText,
  durabilityTexts,
  headlineText,
  locationText,
  originText,
  outageText,
  proofCureText,
  remarksOfConsumer,
  remarkText,
  runTitle,
  standInText,
  valueText,
  versionText,
} from '@/lib/features/config/describe';
import { diffText } from '@/lib/features/config/diff';
import type { Fix } from '@/lib/features/config/fix';
import type { Proof } from '@/lib/features/config/proofs';
import type {
  CheckOptions,
  ConfigCheck,
  ConsumerCheck,
  ProducerCheck,
  Setting,
} from '@/lib/features/config/types';
import type { Repeated } from '@/lib/features/keep/repeat';
import { type Locale, translatorFor } from '@/lib/i18n';
import { renderDocument } from './document';
import { each, Section, Table } from './parts';
import { NotTried, Provenance } from './setup-sections';
import { Stories } from './story-sections';
import { Findings, WarningNotes } from './verdict-sections';

interface Proved {
  proof: Proof;
  /** Those of all its runs, or none. */
  views: RunView[];
}

interface CheckedProducer {
  producer: ProducerCheck;
  check: ConfigCheck;
  options: CheckOptions;
  discreet: boolean;
  proved: Proved[];
  repair?: Fix | null;
}

const wasRun = ({ proof, views }: Proved): boolean => views.length === proof.runs.length;

function RemarkList({ remarks }: { remarks: AnyRemark[] }): ReactNode {
  const t = useTranslations();
  return (
    <ul>
      {each(remarks, (remark) => (
        <li>
          {remarkText(t, remark)} {remark.line && <span className="muted">({locationText(t, remark)})</span>}
        </li>
      ))}
    </ul>
  );
}

function RemarkSection({ title, remarks }: { title: string; remarks: AnyRemark[] }): ReactNode {
  if (remarks.length === 0) return null;
  return (
    <Section title={title} whole>
      <RemarkList remarks={remarks} />
    </Section>
  );
}

function Diff({ fix, discreet }: { fix: Fix; discreet: boolean }): ReactNode {
  return (
    <>
      <pre>
        {diffText(fix, discreet)
          .map(({ text }) => `${text}\n`)
          .join('')}
      </pre>
      {fix.sideEffects.length > 0 && <RemarkList remarks={fix.sideEffects} />}
    </>
  );
}

function Undecided({ producer: { undecided, byVersion } }: CheckedProducer): ReactNode {
  const t = useTranslations();
  if (undecided.length === 0) return null;
  return (
    <Section title={t('check.undecided')} whole>
      <RemarkList remarks={undecided} />
      {each(byVersion, (answer) => (
        <p>
          <b>{versionText(t, answer)}</b>
        </p>
      ))}
      <p className="muted">{t('check.seeTheWire').replaceAll('`', '')}</p>
    </Section>
  );
}

function Verdict({ producer, check, options }: CheckedProducer): ReactNode {
  const t = useTranslations();
  const { answers, outage, guarantee, name } = producer;
  return (
    <>
      <h1>{headlineText(t, producer)}</h1>
      <p>
        <b>{t(`check.guarantee.${guarantee}`)}.</b>{' '}
        {[name, clientText(t, producer), ...assumptionTexts(t, check, options)].filter(Boolean).join(' · ')}.{' '}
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

function ProofSection({ proof, views, discreet }: Proved & { discreet: boolean }): ReactNode {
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
        <WarningNotes view={view} />
      ))}
      <p>
        <b>{t('check.fix.title')}.</b> {proofCureText(t, proof)}
      </p>
      {proof.fix && <Diff fix={proof.fix} discreet={discreet} />}
    </Section>
  );
}

function SettingsTable({ title, settings }: { title: string; settings: Setting[] }): ReactNode {
  const t = useTranslations();
  if (settings.length === 0) return null;
  return (
    <Table
      head={[title, t('check.report.value'), t('check.report.origin')]}
      rows={settings.map((setting) => [
        <code key="name">{setting.name}</code>,
        valueText(t, setting),
        originText(t, setting),
      ])}
    />
  );
}

function SettingsSection({ producer: { settings, consumer, topic }, check }: CheckedProducer): ReactNode {
  const t = useTranslations('check');
  if (settings.length === 0) return null;
  return (
    <Section title={t('settings')} whole>
      <div className="aligned">
        <SettingsTable title={t('field.producer')} settings={settings} />
        {check.consumers.length === 0 && (
          <SettingsTable
            title={t(consumer.inFile ? 'consumer' : 'consumerAssumed')}
            settings={consumer.settings}
          />
        )}
        <SettingsTable title={t('topic')} settings={topic.settings} />
      </div>
    </Section>
  );
}

function ConsumerSection(consumer: ConsumerCheck): ReactNode {
  const t = useTranslations();
  const { name, settings } = consumer;
  return (
    <Section title={[name, consumerText(t, consumer)].filter(Boolean).join(': ')} whole>
      <RemarkList remarks={remarksOfConsumer(consumer)} />
      <div className="aligned">
        <SettingsTable title={t('check.consumer')} settings={settings} />
      </div>
    </Section>
  );
}

/** Of the file, it holds only the recognised settings and the lines that a fix changes. `repeated` follows the proofs' views. */
export function checkReport(checked: CheckedProducer, locale: Locale, repeated: Repeated[]): string {
  const t = translatorFor(locale);
  const { check, producer, proved, repair, discreet } = checked;
  const run = proved.filter(wasRun);
  const results = run.flatMap(({ views }) => views.map((view) => view.judge.result()));
  const broken = run[0]?.views[0];
  return renderDocument(
    <>
      <Verdict {...checked} />
      <RemarkSection title={t('check.refusals')} remarks={producer.refusals} />
      {repair && (
        <Section title={t('check.fix.title')} whole>
          <Diff fix={repair} discreet={discreet} />
        </Section>
      )}
      <Undecided {...checked} />
      <RemarkSection title={t('check.missing')} remarks={producer.missing} />
      <RemarkSection title={t('check.ignored')} remarks={producer.ignored} />
      <RemarkSection title={t('check.notes')} remarks={producer.notes} />
      {each(proved, (one) => (
        <ProofSection {...one} discreet={discreet} />
      ))}
      {each([...new Set(run.map(({ proof }) => standInText(t, producer, proof)))], (text) => (
        <p className="note">{text}</p>
      ))}
      {broken && <Stories view={broken} most={1} />}
      <SettingsSection {...checked} />
      {each(check.consumers, (consumer) => (
        <ConsumerSection {...consumer} />
      ))}
      {broken && <NotTried results={results} />}
      {broken && <Provenance results={results} repeated={repeated} />}
    </>,
    { locale, title: t('check.report.title') },
  );
}
