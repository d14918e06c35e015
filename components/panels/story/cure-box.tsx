import { RotateCw, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import { showInLab } from '@/components/state/lab';
import type { Run } from '@/components/state/run';
import { Button, IconButton } from '@/components/ui/button';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import type { RunView } from '@/lib/core/view/run-view';
import { cureFor } from '@/lib/explain/cure/cure';
import { cureText, cureTitle } from '@/lib/explain/wording/cures';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { type CureTest, startCureTest } from './cure-test';
import { Endings } from './endings';

const BOX = 'shrink-0 border-t bg-sunken px-4 py-2.5 short:py-2';
const FINDINGS_SHOWN = 2;

function Settings({ settings }: { settings: string[] }): ReactNode {
  return (
    <p className="wrap-anywhere flex flex-wrap gap-x-3 font-medium font-mono text-label">
      {settings.map((setting) => (
        <span key={setting}>{setting}</span>
      ))}
    </p>
  );
}

/** What the change really did: both sides are read from their runs. */
export function BeforeAfter({ test, run }: { test: CureTest; run: Run }): ReactNode {
  const { before, cure, message } = test;
  const t = useTranslations();
  const after = run.result && run.view;
  const side = (name: 'before' | 'after', view: RunView | null | undefined): ReactNode => (
    <>
      <dt className="text-label/5 text-muted">{t(`cure.${name}`)}</dt>
      <dd data-side={name}>
        {view ? <Endings endings={sentenceOf(t, view, FINDINGS_SHOWN).clauses} /> : '…'}
      </dd>
    </>
  );
  const firedLess = run.result?.faults.some(
    ({ fired }, index) => fired === 0 && before.result.faults[index]?.fired,
  );
  return (
    <section aria-label={t('cure.changed')} className={BOX}>
      <div className="flex items-center justify-between">
        <Settings settings={cure.settings} />
        <IconButton
          icon={Undo2}
          label={t('cure.back')}
          onClick={() => showInLab(before)}
          className="-my-1 -mr-2"
        />
      </div>
      <dl className="mt-1 grid grid-cols-[auto_1fr] gap-x-2">
        {side('before', before.view)}
        {side('after', after)}
      </dl>
      {after?.anomaliesOf(message).includes(cure.cures) && (
        <p className="mt-1 font-semibold text-label">{t('cure.notCured', { message: String(message) })}</p>
      )}
      {firedLess && <p className="mt-1 text-label">{t('cure.notFired')}</p>}
    </section>
  );
}

export function CureBox({ run, message }: { run: JudgedRun; message: number }): ReactNode {
  const { view } = run;
  const t = useTranslations();
  const { clusters, mayRun } = useServer();
  const cure = useMemo(() => cureFor(view, message), [view, message]);
  if (!cure) return null;
  if ('none' in cure) {
    return (
      <section className={BOX}>
        <h3 className="font-semibold">{cureTitle(t, cure)}</h3>
        <p className="text-label text-muted">{cureText(t, cure)}</p>
      </section>
    );
  }
  // Before and after should differ in the change alone.
  const same = clusters.find(({ kind }) => kind === view.environment.cluster);
  return (
    <section className={BOX}>
      <h3 className="font-semibold">{cureTitle(t, cure)}</h3>
      <Settings settings={cure.settings} />
      <p className="mt-0.5 text-label text-muted">{cureText(t, cure)}</p>
      <Button
        icon={RotateCw}
        disabled={!mayRun}
        onClick={() => startCureTest({ before: run, message, cure }, same?.kind)}
        className="mt-2 w-full border-strong short:mt-1.5 short:h-7"
      >
        {t('cure.rerun')}
      </Button>
    </section>
  );
}
