import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { WordedProof } from '@/components/panels/config/proof-words';
import type { RunView } from '@/lib/core/view/run-view';
import type { ConsumerProof } from '@/lib/features/config/consumer-proofs';
import {
  type AnyRemark,
  locationText,
  originText,
  remarkText,
  runTitle,
  valueText,
} from '@/lib/features/config/describe';
import { diffText } from '@/lib/features/config/diff';
import type { Change } from '@/lib/features/config/fix-search';
import type { Proof, ProofRun } from '@/lib/features/config/proofs';
import type { Setting } from '@/lib/features/config/types';
import { each, Table } from './parts';
import { Findings, WarningNotes } from './verdict-sections';

export const CHECK_CSS = `
.chapter { margin-top: 22px; }
.chapter > h2 { display: flex; gap: 7px; align-items: center; padding-bottom: 5px; font-size: 15px; border-bottom: 1px solid var(--color-ink); }
.chapter > table tbody th, .proof tbody th { width: 30%; color: var(--color-muted); }
.chapter .aligned { margin-top: 10px; }
.proof { margin-top: 10px; padding: 2px 12px 10px; border: 1px solid var(--color-hairline); border-radius: 10px; }
.proof pre, h3 + pre { margin-top: 6px; }
pre b { font-weight: 600; } pre span { color: var(--color-muted); }`;

export interface Evidence {
  discreet: boolean;
  /** For each proof, those of all its runs, or none. */
  views: Map<Proof | ConsumerProof, RunView[]>;
}

export function RemarkList({ remarks, bare }: { remarks: AnyRemark[]; bare?: boolean }): ReactNode {
  const t = useTranslations();
  const Item = bare ? 'p' : 'li';
  const items = each(remarks, (remark) => (
    <Item>
      {remarkText(t, remark).replaceAll('`', '')}{' '}
      {remark.line && <span className="muted">({locationText(t, remark)})</span>}
    </Item>
  ));
  return bare ? items : <ul>{items}</ul>;
}

export function Remarks({ title, remarks }: { title: string; remarks: AnyRemark[] }): ReactNode {
  if (remarks.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <RemarkList remarks={remarks} />
    </>
  );
}

export function Diff({
  title,
  fix,
  discreet,
}: {
  title?: string;
  fix: Change;
  discreet: boolean;
}): ReactNode {
  return (
    <>
      {title && <h3>{title}</h3>}
      <pre>
        {each(diffText(fix, discreet), ({ added, text }) =>
          added ? <b>{`${text}\n`}</b> : <span>{`${text}\n`}</span>,
        )}
      </pre>
      {fix.sideEffects.length > 0 && <RemarkList remarks={fix.sideEffects} />}
    </>
  );
}

export function ProofBox({
  proof,
  title,
  fault,
  cure,
  discreet,
  views: all,
}: WordedProof & Evidence): ReactNode {
  const t = useTranslations();
  const views = all.get(proof) ?? [];
  const rows = views.map((view, side) => [
    runTitle(t, proof.runs[side] as ProofRun),
    <Findings key="findings" view={view} />,
  ]);
  // Both runs often have the same to say.
  const warned = new Map(
    views.map((view) => [JSON.stringify([view.judge.warnings(), view.judge.result().sessionsEnded]), view]),
  );
  return (
    <div className="proof whole">
      <h3>{`${t('check.proof.title')}: ${title}`}</h3>
      <p>{fault}</p>
      {rows.length > 0 ? <Table rows={rows} /> : <p className="muted">{t('check.proof.waiting')}.</p>}
      {each([...warned.values()], (view) => (
        <WarningNotes view={view} />
      ))}
      <p>
        <b>{t('check.fix.title')}.</b> {cure}
      </p>
      {proof.fix && <Diff fix={proof.fix} discreet={discreet} />}
    </div>
  );
}

export function SettingsTable({ title, settings }: { title?: string; settings: Setting[] }): ReactNode {
  const t = useTranslations();
  if (settings.length === 0) return null;
  return (
    <div className="aligned">
      <Table
        head={[title ?? t('check.settings'), t('check.report.value'), t('check.report.origin')]}
        rows={settings.map((setting) => [
          <code key="name">{setting.name}</code>,
          setting.line ? <b key="value">{valueText(t, setting)}</b> : valueText(t, setting),
          originText(t, setting),
        ])}
      />
    </div>
  );
}
