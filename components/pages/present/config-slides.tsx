import { FolderOpen, Lock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Assumptions } from '@/components/panels/config/assumptions';
import { FileTabs, LeftOut, useShownFile } from '@/components/panels/config/file-tabs';
import { HiddenFile, PasteBox } from '@/components/panels/config/hidden-file';
import { OpenQuestions, Variables } from '@/components/panels/config/open-questions';
import { SAMPLES } from '@/components/panels/config/samples';
import { outcomeOfMark, Way } from '@/components/panels/config/way';
import { clearFiles, openFiles, openText } from '@/components/state/checked-config';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { FileButton } from '@/components/ui/file-button';
import { clientText, errorText, noProducerText } from '@/lib/features/config/describe';
import { chosenOf, type Judged } from '@/lib/features/config/judged';
import { CELL_MESSAGES } from '@/lib/features/matrix/columns';
import { type Script, STEPS } from '@/lib/features/present/script';
import { headlineOf, wayOf } from '@/lib/features/present/way';
import { applicationText } from '@/lib/features/present/wording';
import { moneyOf } from '@/lib/i18n';
import { Slide } from './slide';

const FILE_BOX = 'min-h-0 min-w-0 flex-1 rounded-card bg-card';

export function PasteSlide({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { error, check, role } = judged;
  const [file, showFile] = useShownFile(judged);
  const problem = error ? errorText(t, error) : check && !role && noProducerText(t, check);
  return (
    <Slide title={t('present.paste.title')} lead={t('present.paste.lead')}>
      <div className="flex min-h-0 flex-1 gap-4">
        {file ? (
          <HiddenFile file={file} judged={judged} className={`${FILE_BOX} border text-label`} />
        ) : (
          <PasteBox
            label={t('present.paste.prompt')}
            hint={t('present.paste.prompt')}
            className={`${FILE_BOX} text-heading`}
          />
        )}
        <div className="flex w-56 shrink-0 flex-col gap-2">
          <FileButton icon={FolderOpen} multiple onFiles={openFiles}>
            {t('check.choose')}
          </FileButton>
          {!file ? (
            <Button onClick={() => openText(SAMPLES['spring-boot'])}>{t('present.paste.sample')}</Button>
          ) : (
            <Button icon={X} onClick={clearFiles}>
              {t('check.clear')}
            </Button>
          )}
          <FileTabs shown={file} onShow={showFile} />
          <LeftOut />
          {problem && <Problem>{problem}</Problem>}
          <p className="mt-auto flex gap-1.5 text-label text-muted">
            <Lock aria-hidden className="mt-0.5 size-3 shrink-0" />
            {t('present.paste.privacy')}
          </p>
        </div>
      </div>
    </Slide>
  );
}

export function VerdictSlide({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const chosen = chosenOf(judged);
  if (!chosen) return null;
  const { title, mark } = headlineOf(t, judged);
  const heading = { title, outcome: outcomeOfMark(mark), detour: { page: 'check' } } as const;
  if (chosen.guarantee !== 'refused' && chosen.guarantee !== 'unknown') {
    return (
      <Slide {...heading} lead={clientText(t, chosen)}>
        <Way stops={wayOf(t, judged)} />
        <Variables client={chosen} variables={judged.variables} />
        <div className="shrink-0 *:auto-cols-fr *:grid-flow-col *:grid-cols-none">
          <Assumptions judged={judged} />
        </div>
      </Slide>
    );
  }
  return (
    <Slide {...heading} lead={clientText(t, chosen)}>
      <div className="flex min-h-0 flex-1 gap-3">
        <div className="flex min-w-0 flex-1 flex-col gap-2 overflow-y-auto *:last:grow">
          <OpenQuestions judged={judged} />
        </div>
        <Card className="flex w-[270px] shrink-0 flex-col gap-2 overflow-y-auto px-4 py-3">
          <h2 className="font-semibold text-heading">{t('present.page.assumptions')}</h2>
          <Assumptions judged={judged} />
          <p className="mt-auto text-label text-muted">{t('check.onlyThisFile')}</p>
        </Card>
      </div>
    </Slide>
  );
}

export function GuessSlide({ script }: { script: Script }): ReactNode {
  const t = useTranslations();
  const step = script.hasProducer ? 'leader' : 'consumer';
  const message = script.runs[step]?.[0]?.faults.at(-1)?.message ?? 0;
  return (
    <Slide title={t(`present.guess.${step}`, { message })} lead={t('present.guess.lead')} part={STEPS[step]}>
      <ol className="grid flex-1 grid-cols-3 content-center gap-3">
        {(['less', 'same', 'more'] as const).map((guess, index) => (
          <li
            key={guess}
            className="flex h-48 flex-col rounded-card border bg-card p-5 font-semibold tracking-tight"
          >
            <span className="mb-auto grid size-9 place-items-center rounded-control bg-ink text-card text-title">
              {'ABC'[index]}
            </span>
            <span className="font-medium text-muted text-title">{t(`present.guess.${guess}`)}</span>{' '}
            <span className="text-[34px]/10">{moneyOf(t, CELL_MESSAGES)}</span>
          </li>
        ))}
      </ol>
      <p className="text-label text-muted">
        {t('check.onlyThisFile')} {applicationText(t, script)}
      </p>
    </Slide>
  );
}
