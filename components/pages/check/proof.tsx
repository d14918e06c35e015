import { Play, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useShallow } from 'zustand/react/shallow';
import { FixDiff } from '@/components/panels/config/fix-diff';
import { wordedConsumerProofs, wordedProducerProofs } from '@/components/panels/config/proof-words';
import { clusterObstacle } from '@/components/panels/faults/obstacles';
import { SkipButton } from '@/components/panels/playback/skipping';
import { BriefVerdict } from '@/components/panels/verdict/brief-verdict';
import { RunNotes } from '@/components/panels/verdict/run-notes';
import { LogGrid } from '@/components/pictures/log/log-grid';
import { useAwaitsClients } from '@/components/state/clients';
import { useServer } from '@/components/state/connection';
import type { Run } from '@/components/state/run';
import { isUnderWay } from '@/components/state/run';
import { useRuns } from '@/components/state/runs';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { Segmented } from '@/components/ui/segmented';
import { runTitle } from '@/lib/features/config/describe';
import { chosenOf, type Judged } from '@/lib/features/config/judged';
import type { ProofRun } from '@/lib/features/config/proofs';
import { runProof, runsOf, slotsOf } from './proof-runs';

function Side({ planned, run }: { planned: ProofRun; run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const title = runTitle(t, planned);
  return (
    <section
      aria-label={title}
      className="row-span-4 grid min-w-0 grid-cols-[minmax(0,1fr)] grid-rows-subgrid px-4 py-2.5 short:py-1.5"
    >
      <h3 className="font-medium text-label text-muted">{title}</h3>
      <BriefVerdict run={run} />
      <div className="min-h-[124px] short:min-h-[112px]">
        <LogGrid view={run?.view ?? null} />
      </div>
      {run?.view && run.result && <RunNotes view={run.view} result={run.result} />}
    </section>
  );
}

export function ProofCard({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const [kind, setKind] = useState<string>();
  const proofs = (judged.role === 'consumer' ? wordedConsumerProofs : wordedProducerProofs)(t, judged);
  const worded = proofs.find((each) => each.proof.kind === kind) ?? proofs[0];
  const proof = worded?.proof;
  const runs = useRuns(useShallow((all) => (proof ? runsOf(proof, all) : [])));
  // The answer may move the proof to another client, and a run that had begun would vanish.
  const awaitsClients = useAwaitsClients(proof?.runs.map(({ scenario }) => scenario.client) ?? []);
  if (!worded || !proof) return null;
  const obstacle = clusterObstacle(t, proof.runs[0]?.scenario.faults ?? [], cluster);
  const usable = mayRun && !awaitsClients && !obstacle && !runs.some(isUnderWay);
  return (
    <Card aria-label={t('check.proof.title')} className="flex flex-[1_0_auto] flex-col">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-4 pt-3 short:pt-2">
        <h2 className="font-semibold text-heading short:sr-only">{t('check.proof.title')}</h2>
        <Segmented
          label={t('check.proof.title')}
          value={proof.kind}
          options={proofs.map((each) => each.proof.kind)}
          labelOf={(_, index) => proofs[index]?.title}
          onChange={setKind}
        />
        <div className="ml-auto flex items-center gap-1.5">
          <SkipButton slots={slotsOf(proof)} />
          <Button
            variant="primary"
            icon={Play}
            aria-disabled={!usable}
            onClick={() => runProof(proof)}
            className="short:h-7"
          >
            {t(runs.some(Boolean) ? 'check.proof.again' : 'check.proof.run')}
          </Button>
        </div>
      </div>
      <div className="border-b px-4 py-2 short:py-1.5">
        <p className="flex gap-1.5 font-medium">
          <Zap aria-hidden className="mt-0.5 size-3.5 shrink-0" />
          {worded.fault}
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
      <FixDiff fix={proof.fix} before={chosenOf(judged)?.guarantee}>
        {worded.cure}
      </FixDiff>
      <p className="border-t px-4 py-2 text-fact text-muted short:py-1.5">{worded.standIn}</p>
    </Card>
  );
}
