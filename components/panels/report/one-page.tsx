import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { judgedCells } from '@/components/panels/matrix/grid';
import { clientText, outageText, remarkText } from '@/lib/features/config/describe';
import type { Change } from '@/lib/features/config/fix-search';
import { chosenOf } from '@/lib/features/config/judged';
import type { Grid } from '@/lib/features/matrix/wording';
import type { Script } from '@/lib/features/present/script';
import { headlineOf, type Part, wayOf } from '@/lib/features/present/way';
import {
  applicationText,
  commitFixText,
  consumerRisks,
  fixText,
  remainingRisks,
  shownDiff,
} from '@/lib/features/present/wording';
import { type Locale, translatorFor } from '@/lib/i18n';
import { renderDocument } from './document';
import { MatrixOnPaper, madeWith } from './matrix-report';
import { each, Section } from './parts';
import { untriedFaults } from './setup-sections';
import { WAY_CSS, WayOnPaper } from './way-on-paper';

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
code, pre { font-size: 9.5px; line-height: 1.35; } pre { padding: 5px 8px; word-break: break-all; }
tbody th { white-space: nowrap; } .change + .change { margin-top: 3px; } .way { font-size: 9.5px; }
.columns { grid-template-columns: 1fr 1fr; } .columns > * { min-width: 0; }
@media screen { body { padding: 0; background: #fff; } main { padding: 10mm 12mm; border: 0; } }`;

function Remedy({ fix, children }: { fix?: Change | null; children: ReactNode }): ReactNode {
  const t = useTranslations();
  const diff = shownDiff(fix);
  return (
    <div className={diff.length > 0 ? 'change columns' : 'change'}>
      <ul>
        {children}
        {each(fix?.sideEffects ?? [], (effect) => (
          <li>{remarkText(t, effect)}</li>
        ))}
      </ul>
      {diff.length > 0 && <pre>{diff.map(({ text }) => text).join('\n')}</pre>}
    </div>
  );
}

function TheFix({ script }: Evidence): ReactNode {
  const t = useTranslations();
  const { hasProducer, fix, elsewhere, crash, runs } = script;
  const item = (part: Part, text: ReactNode): ReactNode => (
    <li>
      <b>{t(`present.way.part.${part}`)}.</b> {text}
    </li>
  );
  return (
    <Section title={t('present.page.fix')}>
      {hasProducer && (
        <Remedy fix={fix}>
          {item('producer', fixText(t, script))}
          {elsewhere.length > 0 && (
            <li>
              {t('present.fix.elsewhere')}: <code>{elsewhere.join(', ')}</code>
            </li>
          )}
        </Remedy>
      )}
      {runs.commit && <Remedy fix={crash?.fix}>{item('consumer', commitFixText(t, script))}</Remedy>}
      <Remedy>{item('effect', t('present.page.code'))}</Remedy>
    </Section>
  );
}

export function onePage(evidence: Evidence, locale: Locale): string {
  const t = translatorFor(locale);
  const { script, grid, assumed } = evidence;
  const { clients, hasProducer } = script;
  const chosen = chosenOf(clients);
  const outage = (script.fix?.producer ?? clients.producer)?.outage;
  const results = judgedCells(grid).map(({ judged }) => judged.result);
  return renderDocument(
    <>
      <h1>{headlineOf(t, clients).title}</h1>
      <WayOnPaper stops={wayOf(t, clients)} />
      <Section title={t('present.page.assumptions')}>
        <p>
          {[chosen && clientText(t, chosen), ...assumed].join('. ')}. {t('check.onlyThisFile')}{' '}
          {applicationText(t, script)}
        </p>
      </Section>
      <Section title={t('present.page.tried')}>
        <MatrixOnPaper grid={grid} />
      </Section>
      <TheFix {...evidence} />
      <Section title={t('present.page.risk')}>
        <ul>
          {each([...remainingRisks(t, grid), ...consumerRisks(t, script)], (risk) => (
            <li>{risk}</li>
          ))}
          <li>
            {hasProducer
              ? t('present.risk.stop', { minimum: script.setUps.fixed.topic['min.insync.replicas'] })
              : t('present.risk.noProducer')}
          </li>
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
    { locale, title: t('present.page.paper'), css: WAY_CSS + CSS },
  );
}
