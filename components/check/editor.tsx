import { FolderOpen, Lock, X } from 'lucide-react';
import { type ClipboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { HostsHidden } from '@/components/present/hosts-hidden';
import { useShown } from '@/components/present/presentation';
import { Button, IconButton } from '@/components/ui/button';
import { Card, CardHeading } from '@/components/ui/card';
import type { ProducerCheck } from '@/lib/config/types';
import { editText, openFile, openText, useSession } from './session';

const LINE_PX = 20;
const PADDING_PX = 8;

function linesOf(items: { line?: number }[]): number[] {
  return [...new Set(items.flatMap(({ line }) => line ?? []))];
}

function LineMarks({ lines, className }: { lines: number[]; className: string }): ReactNode {
  return lines.map((line) => (
    <div
      key={line}
      className={`absolute inset-x-0 h-5 ${className}`}
      style={{ top: PADDING_PX + (line - 1) * LINE_PX }}
    />
  ));
}

/** A paste over everything is a new file. */
function pasteAsNewFile(event: ClipboardEvent<HTMLTextAreaElement>): void {
  const { selectionStart, selectionEnd, value } = event.currentTarget;
  if (selectionEnd - selectionStart < value.length) return;
  event.preventDefault();
  openText(event.clipboardData.getData('text'));
}

function Lines({ producer }: { producer?: ProducerCheck }): ReactNode {
  const t = useTranslations('check');
  const { text } = useSession();
  const masked = useShown()(text);
  const box = useRef<HTMLDivElement>(null);
  const lines = text.split('\n');
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const deciding = linesOf([...(producer?.settings ?? []), ...(producer?.consumer.settings ?? [])]);
  const first = deciding.length > 0 ? Math.min(...deciding) : 0;
  useEffect(() => {
    const shown = box.current;
    const top = first * LINE_PX;
    if (shown && first > 0 && (top < shown.scrollTop || top > shown.scrollTop + shown.clientHeight))
      shown.scrollTop = top - 4 * LINE_PX;
  }, [first]);
  return (
    <div
      ref={box}
      className="min-h-40 flex-1 overflow-auto rounded-control bg-page font-mono text-label outline-ink has-focus-visible:outline-2"
    >
      <div className="relative flex min-h-full w-max min-w-full leading-5">
        <LineMarks lines={deciding} className="border-ink border-l-2 bg-marker-fill" />
        <LineMarks lines={linesOf(producer?.ignored ?? [])} className="border border-strong border-dashed" />
        <pre
          aria-hidden
          className="relative min-w-9 select-none px-2 py-2 text-right font-mono text-fact text-muted leading-5"
        >
          {lines.map((_, index) => index + 1).join('\n')}
        </pre>
        <textarea
          aria-label={t('file')}
          placeholder={t('placeholder')}
          value={masked}
          readOnly={masked !== text}
          onChange={(event) => editText(event.target.value)}
          onPaste={pasteAsNewFile}
          wrap={text === '' ? 'soft' : 'off'}
          // A browser's spelling service may send the text away.
          spellCheck={false}
          autoComplete="off"
          autoCapitalize="off"
          style={{ width: `${longest + 4}ch` }}
          className="relative grow resize-none overflow-hidden py-2 pr-2 leading-5 outline-none! [font-variant-ligatures:none] [tab-size:2] placeholder:font-sans placeholder:text-body placeholder:text-muted"
        />
      </div>
    </div>
  );
}

export function Editor({ producer, children }: { producer?: ProducerCheck; children: ReactNode }): ReactNode {
  const t = useTranslations('check');
  const { text, options } = useSession();
  const masked = useShown()(text);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <Card aria-label={t('file')} className="flex min-h-0 flex-col gap-2.5 p-3 max-lg:max-h-[80dvh]">
      <CardHeading title={t('file')} note={options.fileName}>
        <Button size="small" icon={FolderOpen} onClick={() => picker.current?.click()}>
          {t('choose')}
        </Button>
        {text !== '' && <IconButton icon={X} label={t('clear')} onClick={() => openText('')} />}
      </CardHeading>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void openFile(file);
          target.value = '';
        }}
      />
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
