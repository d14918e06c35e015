import { FolderOpen, Lock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { riskOf } from '@/components/panels/config/answers';
import { Assumptions } from '@/components/panels/config/assumptions';
import { FileTabs, LeftOut, useShownFile } from '@/components/panels/config/file-tabs';
import { HiddenFile, PasteBox } from '@/components/panels/config/hidden-file';
import { OpenQuestions } from '@/components/panels/config/open-questions';
import { SAMPLES } from '@/components/panels/config/samples';
import { clearFiles, openFiles, openText } from '@/components/state/checked-config';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { FileButton } from '@/components/ui/file-button';
import type { Scenario } from '@/lib/core/scenario/types';
import {
  clientText,
  errorText,
  headlineText,
  noProducerText,
  originText,
  remarkText,
  valueText,
} from '@/lib/features/config/describe';
import type { Judged } from '@/lib/features/config/judged';
import type { ProducerCheck } from '@/lib/features/config/types';
import { CELL_MESSAGES } from '@/lib/features/matrix/columns';
import { configuredScenario, decidingSettings } from '@/lib/features/present/script';
import { moneyOf } from '@/lib/i18n';
import { Slide } from './slide';

const FILE_BOX = 'min-h-0 min-w-0 flex-1 rounded-card bg-card';

export function PasteSlide({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { error, check, producer } = judged;
  const [file, showFile] = useShownFile(judged);
  const problem = error ? errorText(t, error) : check && !producer && noProducerText(t, check);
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

function DecidingLines({ producer }: { producer: ProducerCheck }): ReactNode {
  const t = useTranslations();
  return (
    <Card className="px-4 py-3">
      <h2 className="font-semibold text-heading">{t('check.settings')}</h2>
      <table className="mt-1 w-full">
        <tbody>
          {decidingSettings(producer).map((setting) => (
            <tr key={setting.name} className="border-t first:border-0 *:py-1">
              <th scope="row" className="text-left font-mono font-normal">
                {setting.name}
              </th>
              <td className="px-3 font-mono font-semibold">{valueText(t, setting)}</td>
              <td className={setting.line ? 'text-right font-semibold' : 'text-right text-muted'}>
                {originText(t, setting)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {[...producer.ignored, ...producer.notes].slice(0, 2).map((remark) => (
        <p key={`${remark.code} ${remark.key}`} className="wrap-anywhere mt-1.5 text-label text-muted">
          {remarkText(t, remark)}
        </p>
      ))}
    </Card>
  );
}

export function VerdictSlide({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { producer } = judged;
  const onError = configuredScenario(judged.proofs)?.application.onError ?? 'restart';
  if (!producer) return null;

  return (
    <Slide
      title={headlineText(t, producer)}
      lead={clientText(t, producer)}
      outcome={riskOf(producer)}
      detour={{ page: 'check' }}
    >
      <div className="flex min-h-0 flex-1 gap-3">
        <div className="flex min-w-0 flex-1 flex-col gap-2 overflow-y-auto *:last:grow">
          <OpenQuestions judged={judged} />
          {producer.answers && <DecidingLines producer={producer} />}
        </div>
        <Card className="flex w-[270px] shrink-0 flex-col gap-2 overflow-y-auto px-4 py-3">
          <h2 className="font-semibold text-heading">{t('present.page.assumptions')}</h2>
          <Assumptions judged={judged} />
          <p className="mt-auto text-label text-muted">{t('present.page.application', { onError })}</p>
          <p className="text-label text-muted">{t('check.onlyThisFile')}</p>
        </Card>
      </div>
    </Slide>
  );
}

export function GuessSlide({ scenario }: { scenario: Scenario | undefined }): ReactNode {
  const t = useTranslations();
  const message = scenario?.faults[0]?.message ?? 0;
  return (
    <Slide title={t('present.guess.title', { message })} lead={t('present.guess.lead')}>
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
    </Slide>
  );
}
