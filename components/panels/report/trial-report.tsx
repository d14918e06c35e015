import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { baselineFacts } from '@/components/panels/trial/baseline-facts';
import { cellOutcome } from '@/components/panels/trial/cell-outcome';
import { ShellWords } from '@/components/ui/shell-words';
import { accountOf } from '@/lib/explain/wording/account';
import { type Dossier, explainedCells } from '@/lib/features/trial/dossier';
import { PLACES } from '@/lib/features/trial/outcome';
import type { Trial, TrialCell, TrialFinding } from '@/lib/features/trial/types';
import {
  cellText,
  findingSize,
  repeatsText,
  trialGapTexts,
  trialSentence,
} from '@/lib/features/trial/wording';
import { type Locale, translatorFor } from '@/lib/i18n';
import { ACKLAB_VERSION } from '@/lib/version';
import { renderDocument } from './document';
import { each, Outcome, Section, Table } from './parts';
import { AdviceNote, ToldStory } from './story-sections';

const LOG_LINES_SHOWN = 20;

function CellTable({ trial: { baseline, rows } }: { trial: Trial }): ReactNode {
  const t = useTranslations();
  const face = (cell: TrialCell): ReactNode => {
    const kind = cellOutcome(cell);
    const text = cellText(t, cell);
    return kind ? <Outcome kind={kind}>{text}</Outcome> : <span className="muted">{text}</span>;
  };
  if (rows.length === 0) return <Table rows={[[t('trial.baseline'), face(baseline)]]} />;
  return (
    <Table
      head={[t('trialPage.fault'), ...PLACES.map((place) => t(`trial.place.${place}`))]}
      rows={[
        [t('trial.baseline'), face(baseline), null],
        ...rows.map(({ name, cells }) => [
          t(`trial.row.${name}`),
          ...PLACES.map((place) => face(cells[place])),
        ]),
      ]}
    />
  );
}

interface FindingProps {
  dossier: Dossier;
  finding: TrialFinding;
  number: number;
}

function FindingSection({ dossier, finding, number }: FindingProps): ReactNode {
  const t = useTranslations();
  const run = dossier.runOf(finding.run);
  if (!run) return null;
  const { title, cause, storyTitle, advice } = accountOf(t, run.view, finding);
  return (
    <Section title={`${number}. ${title}${finding.isAllowed ? ` (${t('trial.state.allowed')})` : ''}`}>
      <p>
        {cause}{' '}
        <span className="muted">
          {findingSize(t, finding)}. {repeatsText(t, finding)}
        </span>
      </p>
      {!finding.isAllowed && (
        <>
          <h3>{storyTitle}</h3>
          <ToldStory view={run.view} message={finding.messages[0] ?? 0} />
          <AdviceNote paragraphs={advice} />
          <h3>{t('trialPage.log')}</h3>
          <pre>{run.log.slice(-LOG_LINES_SHOWN).join('\n') || '–'}</pre>
        </>
      )}
      <h3>{t('trialPage.repeat')}</h3>
      <pre>
        <ShellWords>{run.command}</ShellWords>
      </pre>
    </Section>
  );
}

export function trialReport(dossier: Dossier, locale: Locale): string {
  const t = translatorFor(locale, 'messages');
  const { service, trial } = dossier;
  const baseline = dossier.runOf(trial.baseline.run);
  const gaps = trialGapTexts(t, trial);
  return renderDocument(
    <>
      <h1>{trialSentence(t, trial)}</h1>
      <pre>{service}</pre>
      {baseline && (
        <p className="muted" style={{ marginTop: 6 }}>
          {baselineFacts(t, baseline.result).join(' ')}{' '}
          {t(`report.ranOn.${baseline.view.environment.cluster}`)} acklab {ACKLAB_VERSION}.
        </p>
      )}
      <section>
        <CellTable trial={trial} />
      </section>
      {each(trial.findings, (finding, index) => (
        <FindingSection dossier={dossier} finding={finding} number={index + 1} />
      ))}
      {each(explainedCells(t, trial), ({ title, cell }) => (
        <Section title={`${title}: ${cellText(t, cell)}`}>
          <pre>{cell.reason}</pre>
        </Section>
      ))}
      {gaps.length > 0 && (
        <Section title={t('search.notCovered')} whole>
          <ul>
            {each(gaps, (gap) => (
              <li>{gap}</li>
            ))}
          </ul>
        </Section>
      )}
    </>,
    { locale, title: t('trialPage.reportTitle'), environment: baseline?.view.environment },
  );
}
