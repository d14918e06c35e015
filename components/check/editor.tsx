import { clsx } from 'clsx';
import { FolderOpen, Lock, X } from 'lucide-react';
import { type ClipboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { HostsHidden } from '@/components/present/hosts-hidden';
import { useShown } from '@/components/present/presentation';
import { IconButton } from '@/components/ui/button';
import { Card, CardHeading } from '@/components/ui/card';
import { FileButton } from '@/components/ui/file-button';
import type { ProducerCheck } from '@/lib/config/types';
import { range } from '@/lib/range';
import { editText, openFile, openText, useSession } from './session';

/** Beyond this, a row for each line would make typing slow, so the lines go unnumbered. */
const MOST_NUMBERED_LINES = 3000;

function linesOf(items: { line?: number }[]): number[] {
  return [...new Set(items.flatMap(({ line }) => line ?? []))];
}

/** A paste over everything is a new file. */
function pasteAsNewFile(event: ClipboardEvent<HTMLTextAreaElement>): void {
  const { selectionStart, selectionEnd, value } = event.currentTarget;
  if (selectionEnd - selectionStart < value.length) return;
  event.preventDefault();
  openText(event.clipboardData.getData('text'));
}

/** The rows behind the text area wrap as it does, and so give it its height, numbers and marks. */
function Lines({ producer }: { producer?: ProducerCheck }): ReactNode {
  const t = useTranslations('check');
  const { text } = useSession();
  const masked = useShown()(text);
  const box = useRef<HTMLDivElement>(null);
  const lines = masked.split(/\r?\n/);
  const isNumbered = lines.length <= MOST_NUMBERED_LINES;
  const deciding = linesOf([...(producer?.settings ?? []), ...(producer?.consumer.settings ?? [])]);
  const ignored = linesOf(producer?.ignored ?? []);
  const [leading] = deciding;
  useEffect(() => {
    const shown = box.current;
    const row = shown?.querySelector<HTMLElement>(`[data-line="${leading}"]`);
    if (
      shown &&
      row &&
      (row.offsetTop < shown.scrollTop || row.offsetTop > shown.scrollTop + shown.clientHeight * 0.7)
    ) {
      shown.scrollTop = row.offsetTop - shown.clientHeight / 3;
    }
  }, [leading]);
  return (
    <div
      ref={box}
      className="grid min-h-40 flex-1 overflow-y-auto rounded-control bg-page font-mono text-fact outline-ink [font-variant-ligatures:none] [tab-size:2] has-focus-visible:outline-2"
    >
      <div className="relative min-w-0 wrap-break-word whitespace-pre-wrap py-1.5 leading-5">
        {isNumbered &&
          range(1, lines.length).map((line) => (
            <div
              key={line}
              aria-hidden
              data-line={line}
              className={clsx(
                'relative min-h-5 select-none pr-2 pl-9 text-transparent',
                'before:absolute before:left-0 before:w-7 before:text-right before:text-muted before:content-[attr(data-line)]',
                deciding.includes(line) && 'bg-marker-fill shadow-[inset_2px_0_var(--color-ink)]',
                ignored.includes(line) && '-outline-offset-1 outline-dashed outline-1 outline-strong',
              )}
            >
              {lines[line - 1]}
            </div>
          ))}
        <textarea
          aria-label={t('file')}
          placeholder={t('placeholder')}
          value={masked}
          readOnly={masked !== text}
          onChange={(event) => editText(event.target.value)}
          onPaste={pasteAsNewFile}
          // A browser's spelling service may send the text away.
          spellCheck={false}
          autoComplete="off"
          autoCapitalize="off"
          className={clsx(
            'absolute inset-0 size-full resize-none py-1.5 pr-2 pl-9 leading-5 outline-none! placeholder:font-sans placeholder:text-body placeholder:text-muted',
            isNumbered && 'overflow-hidden',
          )}
        />
      </div>
    </div>
  );
}

export function Editor({ producer, children }: { producer?: ProducerCheck; children: ReactNode }): ReactNode {
  const t = useTranslations('check');
  const { text, options } = useSession();
  const masked = useShown()(text);
  return (
    <Card
      aria-label={t('file')}
      className="flex min-h-0 flex-col gap-2.5 p-3 short:gap-2 short:py-2.5 max-lg:max-h-[80dvh]"
    >
      <CardHeading title={t('file')} note={options.fileName}>
        <FileButton
          size="small"
          variant={text === '' ? 'secondary' : 'quiet'}
          icon={FolderOpen}
          title={t('choose')}
          onFile={openFile}
        >
          <span className={text === '' ? undefined : 'sr-only'}>{t('choose')}</span>
        </FileButton>
        {text !== '' && (
          <IconButton icon={X} label={t('clear')} onClick={() => openText('')} className="-ml-2" />
        )}
      </CardHeading>
      {masked !== text && <HostsHidden />}
      <Lines producer={producer} />
      {children}
      <p className="flex gap-1.5 text-fact text-muted">
        <Lock aria-hidden className="mt-px size-3 shrink-0" />
        {t('privacy')}
      </p>
    </Card>
  );
}
