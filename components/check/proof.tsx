import { Play, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { ColumnNotes } from '@/components/compare/column-notes';
import { ColumnVerdict } from '@/components/compare/column-verdict';
import { clusterObstacle } from '@/components/faults/obstacles';
import { LogGrid } from '@/components/log/log-grid';
import { useServer } from '@/components/run/connection';
import { isUnderWay, type Run } from '@/components/run/run-follower';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { Segmented } from '@/components/ui/segmented';
import { cureText, runTitle, standInText } from '@/lib/config/describe';
import type { Proof, ProofKind, ProofRun } from '@/lib/config/proofs';
import type { ProducerCheck } from '@/lib/config/types';
import { FixDiff } from './fix-diff';
import { runProof, useProofRuns } from './session';

function Side({ planned, run }: { planned: ProofRun; run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const title = runTitle(t, planned);
  return (
    <section
      aria-label={title}
      className="row-span-4 grid min-w-0 grid-cols-[minmax(0,1fr)] grid-rows-subgrid px-4 py-2.5 short:py-1.5"
    >
      <h3 className="font-medium text-label text-muted">{title}</h3>
      <ColumnVerdict run={run} />
      <div className="min-h-[124px] short:min-h-[112px]">
        <LogGrid view={run?.view ?? null} />
      </div>
      {run?.view && run.result && <ColumnNotes view={run.view} result={run.result} />}
    </section>
  );
}

export function ProofCard({ producer, proofs }: { producer: ProducerCheck; proofs: Proof[] }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const [kind, setKind] = useState<ProofKind>();
  const runsOf = useProofRuns();
  const proof = proofs.find((each) => each.kind === kind) ?? proofs[0];
  if (!proof) return null;
  const runs = runsOf(proof);
  const obstacle = proof.runs[0]?.scenario.faults
    .map((fault) => clusterObstacle(t, fault, cluster))
    .find(Boolean);
  const usable = mayRun && !obstacle && !runs.some(isUnderWay);
  return (
    <Card aria-label={t('check.proof.title')} className="flex flex-[1_0_auto] flex-col">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-4 pt-3 short:pt-2">
        <h2 className="font-semibold text-heading short:sr-only">{t('check.proof.title')}</h2>
        <Segmented<ProofKind>
          label={t('check.proof.title')}
          value={proof.kind}
          options={proofs.map((each) => ({ value: each.kind, label: t(`check.proof.kind.${each.kind}`) }))}
          onChange={setKind}
        />
        <Button
          variant="primary"
          icon={Play}
          aria-disabled={!usable}
          onClick={() => cluster && runProof(proof, cluster.kind)}
          className="ml-auto short:h-7"
        >
          {t(runs.some(Boolean) ? 'check.proof.again' : 'check.proof.run')}
        </Button>
      </div>
      <div className="border-b px-4 py-2 short:py-1.5">
        <p className="flex gap-1.5 font-medium">
          <Zap aria-hidden className="mt-0.5 size-3.5 shrink-0" />
          {t(`check.proof.fault.${proof.weakness}`)}
        </p>
        {obstacle && <Problem>{obstacle}</Problem>}
      </div>
      <div
        aria-live="polite"
        className="grid flex-1 gap-y-1 sm:auto-cols-fr sm:grid-flow-col sm:grid-rows-[auto_auto_1fr_auto] sm:divide-x"
      >
        {proof.runs.map((planned, side) => (
          <Side key={runTitle(t, planned)} planned={planned} run={runs[side]} />
        ))}
      </div>
      <FixDiff fix={proof.fix} before={producer.guarantee}>
        {cureText(t, proof)}
      </FixDiff>
      <p className="border-t px-4 py-2 text-fact text-muted short:py-1.5">{standInText(t, producer)}</p>
    </Card>
  );
}
