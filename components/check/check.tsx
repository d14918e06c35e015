'use client';

import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { ServerNotice } from '@/components/run/server-notice';
import { ThreeAnswers } from './answers';
import { Assumptions } from './assumptions';
import { Editor } from './editor';
import { Evidence } from './evidence';
import { Headline } from './headline';
import { Refusal, Variables } from './open-questions';
import { ProofCard } from './proof';
import { SamplePicker } from './sample-picker';
import { FILE_DROP, useJudged } from './session';

export function Check(): ReactNode {
  const judged = useJudged();
  const { check, producer, proofs, repair } = judged;
  return (
    <main
      {...FILE_DROP}
      className="relative flex min-h-0 flex-1 flex-col gap-3 px-5 py-3.5 short:gap-2 short:py-2"
    >
      <ServerNotice />
      <Headline judged={judged} />
      <div
        className={clsx(
          'grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)] gap-3 lg:grid-rows-[minmax(0,1fr)]',
          producer && !producer.answers
            ? 'lg:grid-cols-[minmax(0,38fr)_minmax(0,40fr)_minmax(0,22fr)]'
            : 'lg:grid-cols-[minmax(0,25fr)_minmax(0,53fr)_minmax(0,22fr)]',
        )}
      >
        <Editor producer={producer}>{check && <Assumptions check={check} producer={producer} />}</Editor>
        {producer ? (
          <>
            <div className="relative flex min-h-0 flex-col gap-3 overflow-y-auto short:gap-2">
              {producer.refusals.length > 0 && <Refusal producer={producer} repair={repair} />}
              <Variables producer={producer} />
              {producer.answers && producer.outage && (
                <ThreeAnswers answers={producer.answers} outage={producer.outage} />
              )}
              <ProofCard producer={producer} proofs={proofs} />
            </div>
            <Evidence producer={producer} />
          </>
        ) : (
          <SamplePicker />
        )}
      </div>
    </main>
  );
}
