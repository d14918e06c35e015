import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { renderDocument } from '@/components/report/document';
import { each, Section, Table } from '@/components/report/parts';
import { judgedCells, MatrixOnPaper, madeWith } from '@/components/what-if/report';
import {
  ANSWER_PARTS,
  answerText,
  clientText,
  headlineText,
  originText,
  outageText,
  valueText,
} from '@/lib/config/describe';
import { type Locale, translatorFor } from '@/lib/i18n';
import type { Grid } from '@/lib/matrix/wording';
import { maskHosts } from '@/lib/present/mask-hosts';
import { decidingSettings, type Script } from '@/lib/present/script';
import { cureText, remainingRisks, shownDiff } from '@/lib/present/wording';
import { FAULT_KINDS } from '@/lib/scenario/fault-schema';

interface Evidence {
  script: Script;
  grid: Grid;
  profiles: string[];
}

const CSS = `
@page { margin: 12mm 15mm; @bottom-right { content: none; } }
body { font-size: 10.5px; line-height: 1.35; }
h1 { font-size: 18px; } h2 { font-size: 12.5px; margin-bottom: 3px; }
section { margin-top: 11px; } th, td { padding-block: 2px; } thead th { font-size: 10px; }
code, pre { font-size: 9.5px; line-height: 1.35; } pre { padding: 5px 8px; overflow-wrap: anywhere; }
tbody th, .columns td { white-space: nowrap; } .columns { grid-template-columns: 6fr 5fr; } .columns > * { min-width: 0; }
@media screen { body { padding: 0; background: #fff; } main { padding: 10mm 12mm; border: 0; } }`;

function Assumptions({ script: { producer }, profiles }: Evidence): ReactNode {
  const t = useTranslations();
  const profile = profiles.length > 0 ? ` ${t('check.field.profile')}: ${profiles.join(', ')}.` : '';
  return (
    <Section title={t('present.page.assumptions')}>
      <div className="columns">
        <Table
          rows={decidingSettings(producer).map((setting) => [
            <code key="name">{setting.name}</code>,
            <b key="value">{maskHosts(valueText(t, setting)).slice(0, 24)}</b>,
            originText(t, setting),
          ])}
        />
        <div>
          <p>
            {clientText(t, producer)}.{profile} {t('check.onlyThisFile')}
          </p>
          <p>{t('present.page.application')}</p>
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
          <li>{cureText(t, script)}</li>
          {script.elsewhere.length > 0 && (
            <li>
              {t('present.fix.elsewhere')}: <code>{script.elsewhere.join(', ')}</code>
            </li>
          )}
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
  const results = judgedCells(grid).map(({ trial }) => trial.result);
  const tried = new Set(results.flatMap(({ faults }) => faults.map(({ kind }) => kind)));
  const untried = FAULT_KINDS.filter((kind) => !tried.has(kind)).map((kind) => t(`faults.kind.${kind}`));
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
          <li>{t('present.risk.stop')}</li>
          {outage && (
            <li>
              {t('check.outage.question')}. {outageText(t, outage)}
            </li>
          )}
        </ul>
      </Section>
      <Section title={t('present.page.notModelled')}>
        <ul>
          <li>{t('present.page.notTried', { faults: untried.join(', ') })}</li>
          <li>{t('present.page.unmodelled')}</li>
        </ul>
        <p className="muted">{madeWith(t, results)}</p>
      </Section>
    </>,
    { locale, title: t('present.page.paper'), css: CSS },
  );
}
