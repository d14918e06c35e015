import { CircleAlert, FolderOpen, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import { useDraft } from '@/components/state/lab';
import { type News, useNewsStore } from '@/components/state/lab-news';
import type { Run } from '@/components/state/run';
import { IconButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { problemsOn } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { scenarioProblemText } from '@/lib/explain/wording/problems';
import { keepErrorText } from '@/lib/features/keep/keep-error';
import type { Translator } from '@/lib/i18n';

const LONGEST_TITLE = 120;

function dismiss(): void {
  useNewsStore.setState({ news: undefined });
}

/** News of a scenario or a recording lasts for as long as that is what the Lab shows. */
export function useNews(run: Run | undefined): News | undefined {
  const { news } = useNewsStore();
  const draft = useDraft();
  if (news && 'scenario' in news) return !run && draft === news.scenario ? news : undefined;
  return news && 'view' in news && run?.view !== news.view ? undefined : news;
}

function wording(t: Translator, news: News): string {
  if ('failure' in news) return t(`keep.${news.failure}`);
  if ('imported' in news) return t('keep.opened.history', { count: news.imported });
  const whole = ('view' in news ? news.view : news).scenario.title;
  const title = whole.length > LONGEST_TITLE ? `${whole.slice(0, LONGEST_TITLE)}…` : whole;
  if ('view' in news) return title ? t('keep.opened.titledRecording', { title }) : t('keep.opened.recording');
  return title ? t('keep.opened.titled', { title }) : t('keep.opened.scenario');
}

function Readiness({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations();
  const [problem] = problemsOn(useServer().cluster, scenario);
  if (!problem) return t('keep.opened.ready');
  return problem.code === 'message-out-of-range'
    ? t('keep.opened.onlyAsStream', { count: scenario.application.messages })
    : scenarioProblemText(t, problem);
}

export function NewsNotice({ news }: { news: News }): ReactNode {
  const t = useTranslations();
  const close = <IconButton icon={X} label={t('common.close')} onClick={dismiss} className="-my-1 -mr-2" />;
  return (
    <Notice icon={'failure' in news ? CircleAlert : FolderOpen} title={wording(t, news)} action={close}>
      {'failure' in news && keepErrorText(t, news.error)}
      {'scenario' in news && <Readiness scenario={news.scenario} />}
    </Notice>
  );
}
