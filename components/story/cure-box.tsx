import { RotateCw, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { showInLab } from '@/components/lab/actions';
import { useServer } from '@/components/run/connection';
import type { Run } from '@/components/run/run-follower';
import { Button, IconButton } from '@/components/ui/button';
import { anomaliesOf } from '@/lib/story/anomaly';
import { cureFor } from '@/lib/story/cure';
import { summaryOf } from '@/lib/story/summary';
import type { RunView } from '@/lib/view/run-view';
import { Endings } from './endings';
import { startTrial, type Trial } from './trial';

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
export function BeforeAfter({
  trial: { before, cure, message },
  run,
}: {
  trial: Trial;
  run: Run;
}): ReactNode {
  const t = useTranslations();
  const after = run.result && run.view;
  const side = (name: 'before' | 'after', view: RunView | null | undefined): ReactNode => (
    <>
      <dt className="text-label/5 text-muted">{t(`cure.${name}`)}</dt>
      <dd data-side={name}>
        {view ? <Endings endings={summaryOf(t, view).slice(0, FINDINGS_SHOWN)} /> : '…'}
      </dd>
    </>
  );
  const firedLess = run.result?.faults.some(
    ({ fired }, index) => fired === 0 && before.result?.faults[index]?.fired,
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
      {after && anomaliesOf(after, message).includes(cure.cures) && (
        <p className="mt-1 font-semibold text-label">{t('cure.notCured', { message: String(message) })}</p>
      )}
      {firedLess && <p className="mt-1 text-label">{t('cure.notFired')}</p>}
    </section>
  );
}

export function CureBox({ run, view, message }: { run: Run; view: RunView; message: number }): ReactNode {
  const t = useTranslations('cure');
  const { cluster, clusters, mayRun } = useServer();
  const cure = useMemo(() => cureFor(view, message), [view, message]);
  if (!cure) return null;
  if ('none' in cure) {
    return (
      <section className={BOX}>
        <h3 className="font-semibold">{t('noneTitle')}</h3>
        <p className="text-label text-muted">{t(`none.${cure.none}`)}</p>
      </section>
    );
  }
  // Before and after should differ in the change alone.
  const same = clusters.find(({ kind }) => kind === view.environment.cluster) ?? cluster;
  return (
    <section className={BOX}>
      <h3 className="font-semibold">{t(cure.settings.length > 1 ? 'several' : 'title')}</h3>
      <Settings settings={cure.settings} />
      <p className="mt-0.5 text-label text-muted">{t(`why.${cure.why}`)}</p>
      <Button
        icon={RotateCw}
        disabled={!mayRun}
        onClick={() => same && startTrial({ before: run, message, cure }, same.kind)}
        className="mt-2 w-full border-strong short:mt-1.5 short:h-7"
      >
        {t('rerun')}
      </Button>
    </section>
  );
}
