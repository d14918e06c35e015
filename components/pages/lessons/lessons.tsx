'use client';

import { ArrowLeft, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useWords } from '@/components/panels/lessons/use-words';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { ChallengeBench } from '@/components/stage/lesson/challenge-bench';
import { useOwnLessons } from '@/components/state/lessons';
import { Notice } from '@/components/ui/notice';
import { useFragment } from '@/components/ui/use-fragment';
import { CHALLENGE_IDS, CHALLENGES, type ChallengeId } from '@/lib/features/lessons/challenges';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { Catalogue } from './catalogue';
import { Notes } from './notes';
import { SoloLesson } from './solo-lesson';

function SoloChallenge({ id }: { id: ChallengeId }): ReactNode {
  const t = useTranslations('lessons');
  const words = useWords();
  return (
    <>
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-[1240px] flex-col gap-2 px-4 py-5">
          <ServerNotice />
          <div className="flex flex-wrap items-center gap-x-4 text-heading text-muted">
            <a href="#all" className="flex items-center gap-1.5 border-r pr-4 hover:text-ink">
              <ArrowLeft aria-hidden className="size-4" />
              {t('all')}
            </a>
            <h1>{words(CHALLENGES[id].title)}</h1>
          </div>
          <ChallengeBench id={id} />
        </div>
      </div>
      <Notes text={words(CHALLENGES[id].notes)} />
    </>
  );
}

function Chosen(): ReactNode {
  const t = useTranslations('lessons');
  const id = useFragment();
  const lesson = new Map(Object.entries({ ...useOwnLessons(), ...LESSONS })).get(id);
  const challenge = CHALLENGE_IDS.find((known) => known === id);
  if (lesson) return <SoloLesson key={id} id={id} lesson={lesson} />;
  if (challenge) return <SoloChallenge key={id} id={challenge} />;
  const notice = id.startsWith('own-') && (
    <Notice icon={SearchX} title={t('unknown')}>
      {t('own.text')}
    </Notice>
  );
  return <Catalogue notice={notice} />;
}

export function Lessons(): ReactNode {
  return (
    <main tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
      <Chosen />
    </main>
  );
}
