import { CircleAlert, FolderOpen, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { setDraft, useDraft } from '@/components/state/lab';
import type { Run } from '@/components/state/run';
import { Button, IconButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Translator } from '@/lib/i18n';
import { type News, useNewsStore } from './opening';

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

export function NewsNotice({ news }: { news: News }): ReactNode {
  const t = useTranslations();
  const restore = (): void => {
    if ('previous' in news) setDraft(news.previous);
    dismiss();
  };
  const actions = (
    <span className="-my-1 -mr-2 flex">
      {'previous' in news && (
        <Button size="small" variant="quiet" onClick={restore}>
          {t('keep.opened.undo')}
        </Button>
      )}
      <IconButton icon={X} label={t('common.close')} onClick={dismiss} />
    </span>
  );
  return (
    <Notice icon={'failure' in news ? CircleAlert : FolderOpen} title={wording(t, news)} action={actions}>
      {'failure' in news && news.error.describe(t)}
    </Notice>
  );
}
