'use client';

import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { ThreeAnswers } from '@/components/panels/config/answers';
import { Assumptions } from '@/components/panels/config/assumptions';
import { OpenQuestions } from '@/components/panels/config/open-questions';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { FILE_DROP, useCheckedConfig, useJudged } from '@/components/state/checked-config';
import { Consumers } from './consumers';
import { Editor } from './editor';
import { Evidence } from './evidence';
import { Headline } from './headline';
import { ProofCard } from './proof';
import { useOwnClient } from './proof-runs';
import { SamplePicker } from './sample-picker';

export function Check(): ReactNode {
  const judged = useOwnClient(useJudged());
  const { check, producer, proofs } = judged;
  const { isEditing } = useCheckedConfig();
  const consumers = check?.consumers ?? [];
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
          // While it is edited, the text keeps its width whatever each keystroke does to the verdict.
          isEditing || (judged.error ?? (check && !producer?.answers))
            ? 'lg:grid-cols-[minmax(0,32fr)_minmax(0,45fr)_minmax(0,23fr)]'
            : 'lg:grid-cols-[minmax(0,24fr)_minmax(0,53fr)_minmax(0,23fr)]',
        )}
      >
        <Editor judged={judged}>
          <Assumptions judged={judged} />
        </Editor>
        {producer ? (
          <>
            <div className="@container relative flex min-h-0 flex-col gap-3 overflow-y-auto short:gap-2 lg:last:col-span-2">
              <OpenQuestions judged={judged} />
              {producer.answers && producer.outage && (
                <ThreeAnswers answers={producer.answers} outage={producer.outage} />
              )}
              <ProofCard producer={producer} proofs={proofs} />
            </div>
            {producer.settings.length + consumers.length > 0 && (
              <Evidence producer={producer} consumers={consumers} />
            )}
          </>
        ) : consumers.length > 0 ? (
          <Consumers consumers={consumers} />
        ) : (
          <SamplePicker />
        )}
      </div>
    </main>
  );
}
