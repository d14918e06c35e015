import { FolderOpen, Lock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { RISKS } from '@/components/check/answers';
import { Assumptions } from '@/components/check/assumptions';
import { Refusal, Variables } from '@/components/check/open-questions';
import { SAMPLES } from '@/components/check/samples';
import { type Judged, openFile, openText, useSession } from '@/components/check/session';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { FileButton } from '@/components/ui/file-button';
import {
  clientText,
  errorText,
  findingText,
  headlineText,
  noProducerText,
  originText,
  valueText,
} from '@/lib/config/describe';
import type { ProducerCheck } from '@/lib/config/types';
import { moneyOf } from '@/lib/i18n';
import { CELL_MESSAGES } from '@/lib/matrix/columns';
import { maskHosts } from '@/lib/present/mask-hosts';
import { decidingSettings } from '@/lib/present/script';
import type { Scenario } from '@/lib/scenario/types';
import { Slide } from './slide';

const FILE_BOX = 'min-h-0 flex-1 rounded-card border bg-card p-3 font-mono text-label';

export function PasteSlide({ judged: { error, check, producer } }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { text } = useSession();
  const problem = error ? errorText(t, error) : check && !producer && noProducerText(t, check);
  return (
    <Slide title={t('present.paste.title')} lead={t('present.paste.lead')}>
      <div className="flex min-h-0 flex-1 gap-4">
        {text === '' ? (
          <textarea
            aria-label={t('present.paste.prompt')}
            placeholder={t('present.paste.prompt')}
            value=""
            onChange={({ target }) => openText(target.value)}
            spellCheck={false}
            className={`${FILE_BOX} resize-none placeholder:font-sans placeholder:text-heading placeholder:text-muted`}
          />
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard.
          <pre tabIndex={0} data-file className={`${FILE_BOX} min-w-0 overflow-auto`}>
            {maskHosts(text)}
          </pre>
        )}
        <div className="flex w-56 shrink-0 flex-col gap-2">
          <FileButton icon={FolderOpen} onFile={openFile}>
            {t('check.choose')}
          </FileButton>
          {text === '' ? (
            <Button onClick={() => openText(SAMPLES['spring-boot'])}>{t('present.paste.sample')}</Button>
          ) : (
            <Button icon={X} onClick={() => openText('')}>
              {t('check.clear')}
            </Button>
          )}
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
              <td className="px-3 font-mono font-semibold">{maskHosts(valueText(t, setting))}</td>
              <td className={setting.line ? 'text-right font-semibold' : 'text-right text-muted'}>
                {originText(t, setting)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {[...producer.ignored, ...producer.notes].slice(0, 2).map((finding) => (
        <p key={`${finding.code} ${finding.key}`} className="wrap-anywhere mt-1.5 text-label text-muted">
          {findingText(t, finding)}
        </p>
      ))}
    </Card>
  );
}

export function VerdictSlide({ judged: { check, producer, repair } }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  if (!check || !producer) return null;
  const [risk] = producer.answers ? RISKS[producer.answers.log] : [];
  return (
    <Slide
      title={headlineText(t, producer)}
      lead={clientText(t, producer)}
      outcome={risk}
      detour={{ page: 'check' }}
    >
      <div className="flex min-h-0 flex-1 gap-3">
        <div className="flex min-w-0 flex-1 flex-col gap-2 overflow-y-auto *:last:grow">
          {producer.refusals.length > 0 && <Refusal producer={producer} repair={repair} />}
          <Variables producer={producer} />
          {producer.answers && <DecidingLines producer={producer} />}
        </div>
        <Card className="flex w-[270px] shrink-0 flex-col gap-2 overflow-y-auto px-4 py-3">
          <h2 className="font-semibold text-heading">{t('present.page.assumptions')}</h2>
          <Assumptions check={check} producer={producer} />
          <p className="mt-auto text-label text-muted">{t('present.page.application')}</p>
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
