import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { judgedCells } from '@/components/panels/matrix/grid';
import {
  ANSWER_PARTS,
  answerText,
  clientText,
  headlineText,
  originText,
  outageText,
  remarkText,
  valueText,
} from '@/lib/features/config/describe';
import type { Grid } from '@/lib/features/matrix/wording';
import { decidingSettings, type Script } from '@/lib/features/present/script';
import { fixText, remainingRisks, shownDiff } from '@/lib/features/present/wording';
import { type Locale, translatorFor } from '@/lib/i18n';
import { renderDocument } from './document';
import { MatrixOnPaper, madeWith } from './matrix-report';
import { each, Section, Table } from './parts';
import { untriedFaults } from './setup-sections';

interface Evidence {
  script: Script;
  grid: Grid;
  assumed: string[];
}

const CSS = `
@page { margin: 12mm 15mm; @bottom-right { content: none; } }
body { font-size: 10.5px; line-height: 1.35; }
h1 { font-size: 18px; } h2 { font-size: 12.5px; margin-bottom: 3px; }
section { margin-top: 11px; } th, td { padding-block: 2px; } thead th { font-size: 10px; }
code, pre { font-size: 9.5px; line-height: 1.35; } pre { padding: 5px 8px; overflow-wrap: anywhere; }
tbody th, .columns td { white-space: nowrap; } .columns { grid-template-columns: 6fr 5fr; } .columns > * { min-width: 0; }
@media screen { body { padding: 0; background: #fff; } main { padding: 10mm 12mm; border: 0; } }`;

function Assumptions({ script: { producer, setUps }, assumed }: Evidence): ReactNode {
  const t = useTranslations();
  return (
    <Section title={t('present.page.assumptions')}>
      <div className="columns">
        <Table
          rows={decidingSettings(producer).map((setting) => [
            <code key="name">{setting.name}</code>,
            <b key="value">{valueText(t, setting)}</b>,
            originText(t, setting),
          ])}
        />
        <div>
          <p>
            {[clientText(t, producer), ...assumed].join('. ')}. {t('check.onlyThisFile')}
          </p>
          <p>{t('present.page.application', { onError: setUps.configured.application.onError })}</p>
        </div>
      </div>
    </Section>
  );
}

function TheFix({ script }: Evidence): ReactNode {
  const t = useTranslations();
  const diff = shownDiff(script);
  return (
    <Section title={t('present.page.fix')}>
      <div className={diff.length > 0 ? 'columns' : undefined}>
        {diff.length > 0 && <pre>{diff.map(({ text }) => text).join('\n')}</pre>}
        <ul>
          <li>{fixText(t, script)}</li>
          {script.elsewhere.length > 0 && (
            <li>
              {t('present.fix.elsewhere')}: <code>{script.elsewhere.join(', ')}</code>
            </li>
          )}
          {each(script.fix?.sideEffects ?? [], (effect) => (
            <li>{remarkText(t, effect)}</li>
          ))}
          <li>{t('present.page.code')}</li>
        </ul>
      </div>
    </Section>
  );
}

export function onePage(evidence: Evidence, locale: Locale): string {
  const t = translatorFor(locale);
  const { script, grid } = evidence;
  const { answers } = script.producer;
  const { outage } = script.fix?.producer ?? script.producer;
  const results = judgedCells(grid).map(({ judged }) => judged.result);
  return renderDocument(
    <>
      <h1>{headlineText(t, script.producer)}</h1>
      {answers && (
        <Table
          rows={ANSWER_PARTS.map((part) => [
            <b key={part}>{t(`check.part.${part}`)}</b>,
            answerText(t, answers, part),
          ])}
        />
      )}
      <Assumptions {...evidence} />
      <Section title={t('present.page.tried')}>
        <MatrixOnPaper grid={grid} />
      </Section>
      <TheFix {...evidence} />
      <Section title={t('present.page.risk')}>
        <ul>
          {each(remainingRisks(t, grid), (risk) => (
            <li>{risk}</li>
          ))}
          <li>{t('present.risk.stop', { minimum: script.setUps.fixed.topic['min.insync.replicas'] })}</li>
          {outage && (
            <li>
              {t('check.outage.question')}. {outageText(t, outage)}
            </li>
          )}
        </ul>
      </Section>
      <Section title={t('present.page.notModelled')}>
        <ul>
          <li>{t('present.page.notTried', { faults: untriedFaults(t, results).join(', ') })}</li>
          <li>{t('present.page.unmodelled')}</li>
        </ul>
        <p className="muted">{madeWith(t, results)}</p>
      </Section>
    </>,
    { locale, title: t('present.page.paper'), css: CSS },
  );
}
