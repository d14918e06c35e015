import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { OutcomeBadge } from '@/components/ui/outcome';
import { kindOf } from '@/lib/explain/diagnosis/diagnose';
import { findingTitle } from '@/lib/explain/wording/causes';
import type { Dossier } from '@/lib/features/trial/dossier';
import { FindingCard } from './finding-card';

/** One fills the screen, so all are named above the one that is shown: at first the gravest. */
export function Findings({ dossier: { trial, runOf } }: { dossier: Dossier }): ReactNode {
  const t = useTranslations();
  const [chosen, choose] = useState<string>();
  const { findings } = trial;
  const shown = findings.find((finding) => kindOf(finding) === chosen) ?? findings[0];
  const run = runOf(shown?.run);
  return (
    <>
      {findings.length > 1 && (
        <div className="flex shrink-0 flex-wrap gap-1.5">
          {findings.map((finding) => (
            <Button
              key={kindOf(finding)}
              aria-pressed={finding === shown}
              onClick={() => choose(kindOf(finding))}
              className="max-w-full -outline-offset-2 aria-pressed:border-ink aria-pressed:font-semibold"
            >
              <OutcomeBadge outcome={finding.list} />
              <span className="truncate">{findingTitle(t, finding)}</span>
            </Button>
          ))}
        </div>
      )}
      {shown && run && <FindingCard key={kindOf(shown)} finding={shown} run={run} />}
    </>
  );
}
