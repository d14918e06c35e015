'use client';

import { clsx } from 'clsx';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { ThreeAnswers } from '@/components/panels/config/answers';
import { Assumptions } from '@/components/panels/config/assumptions';
import { OpenQuestions } from '@/components/panels/config/open-questions';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { droppedFolder } from '@/components/state/browser-folder';
import { FILE_DROP, useCheckedConfig, useJudged } from '@/components/state/checked-config';
import { openFolder, showServices, useCheckedFolder } from '@/components/state/checked-folder';
import { Button } from '@/components/ui/button';
import { chosenOf } from '@/lib/features/config/judged';
import { ChooseFolder } from './choose-folder';
import { ConsumerAnswers } from './consumers';
import { Editor } from './editor';
import { Evidence } from './evidence';
import { FolderView } from './folder';
import { Headline } from './headline';
import { ProofCard } from './proof';
import { useOwnClient } from './proof-runs';
import { SamplePicker } from './sample-picker';

/** A folder's table, until one of its answers or any other file is opened. */
export function Check(): ReactNode {
  const { files, isEditing } = useCheckedConfig();
  const hasFolder = useCheckedFolder(({ folder }) => folder !== undefined);
  return (
    <main
      {...FILE_DROP}
      onDrop={(event) => {
        const folder = droppedFolder(event.dataTransfer);
        if (!folder) return FILE_DROP.onDrop?.(event);
        event.preventDefault();
        void openFolder(folder);
      }}
      className="relative flex min-h-0 flex-1 flex-col gap-3 px-5 py-3.5 short:gap-2 short:py-2"
    >
      <ServerNotice />
      {hasFolder && files.length === 0 && !isEditing ? <FolderView /> : <FileView hasFolder={hasFolder} />}
    </main>
  );
}

function FileView({ hasFolder }: { hasFolder: boolean }): ReactNode {
  const t = useTranslations('repository');
  const judged = useOwnClient(useJudged());
  const { check, role, producer, consumer } = judged;
  const { isEditing } = useCheckedConfig();
  const client = chosenOf(judged);
  const runs = client && client.guarantee !== 'refused' && client.guarantee !== 'unknown';
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-3 *:first:min-w-0 *:first:flex-1 *:first:basis-72">
        <Headline judged={judged} />
        {hasFolder && (
          <Button icon={ArrowLeft} onClick={showServices}>
            {t('back')}
          </Button>
        )}
        {!hasFolder && !check && <ChooseFolder />}
      </div>
      <div
        className={clsx(
          'grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)] gap-3 lg:grid-rows-[minmax(0,1fr)]',
          // While it is edited, the text keeps its width whatever each keystroke does to the verdict.
          isEditing || (judged.error ?? (check && !runs))
            ? 'lg:grid-cols-[minmax(0,32fr)_minmax(0,45fr)_minmax(0,23fr)]'
            : 'lg:grid-cols-[minmax(0,24fr)_minmax(0,53fr)_minmax(0,23fr)]',
        )}
      >
        <Editor judged={judged}>
          <Assumptions judged={judged} />
        </Editor>
        {client ? (
          <>
            <div className="@container relative flex min-h-0 flex-col gap-3 overflow-y-auto short:gap-2 lg:last:col-span-2">
              <OpenQuestions judged={judged} />
              {role === 'consumer' && consumer && <ConsumerAnswers consumer={consumer} />}
              {role === 'producer' && producer?.answers && (
                <ThreeAnswers answers={producer.answers} outage={producer.outage} />
              )}
              <ProofCard judged={judged} />
            </div>
            {client.settings.length > 0 && <Evidence client={client} />}
          </>
        ) : (
          <SamplePicker />
        )}
      </div>
    </>
  );
}
