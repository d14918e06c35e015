import { clsx } from 'clsx';
import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { openFiles, openText, useCheckedConfig } from '@/components/state/checked-config';
import { Breakable } from '@/components/ui/breakable';
import { useWindowEvent } from '@/components/ui/use-window-event';
import { chosenOf, type Judged } from '@/lib/features/config/judged';
import { hiddenText } from '@/lib/features/config/privacy/hidden-text';
import { MASK } from '@/lib/features/config/privacy/stencil';
import type { ConfigFile, Located } from '@/lib/features/config/types';

/** Beyond this, a row for each line would be slow, so the rest goes unnumbered. */
const MOST_NUMBERED_LINES = 3000;

/** Masks recede, so that the eye goes to what is shown. */
export function WithMasks({ children }: { children: string }): ReactNode {
  return children.split(MASK).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && (
        <span className="whitespace-nowrap font-normal text-strong tracking-[-0.16em] mr-[0.16em]">
          {MASK}
        </span>
      )}
      <Breakable>{part}</Breakable>
    </Fragment>
  ));
}

function pasteAsNewFile(event: ClipboardEvent): void {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData('text') ?? '';
  event.preventDefault();
  if (files.length > 0) void openFiles(files);
  else if (text.trim() !== '') openText(text);
}

/** It never holds what it is given, so nothing is drawn before it is hidden. */
export function PasteBox({
  label,
  hint,
  className,
}: {
  label: string;
  hint: string;
  className: string;
}): ReactNode {
  return (
    <textarea
      aria-label={label}
      placeholder={hint}
      value=""
      onPaste={({ nativeEvent }) => pasteAsNewFile(nativeEvent)}
      // Dropped text arrives whole, unlike a keystroke.
      onChange={({ target }) => target.value.length > 1 && openText(target.value)}
      // A browser's spelling service may send the text away.
      spellCheck={false}
      autoComplete="off"
      className={clsx('resize-none border border-strong border-dashed p-3 placeholder:text-muted', className)}
    />
  );
}

interface HiddenFileProps {
  file: ConfigFile;
  judged: Judged;
  className: string;
}

/** A file as the allow-list shows it, with the lines that decide and those that do nothing. */
export function HiddenFile({ file, judged, className }: HiddenFileProps): ReactNode {
  const t = useTranslations('check');
  const { files, discreet } = useCheckedConfig();
  const lines = hiddenText(file.text, file.name, discreet).trimEnd().replaceAll('\t', '  ').split(/\r?\n/);
  const { role, producer, consumer, error } = judged;
  const client = chosenOf(judged);
  const given = files[0]?.name;
  const linesOf = (items: Located[]): number[] =>
    items.flatMap((item) => ((item.file ?? given) === file.name ? (item.line ?? []) : []));
  const slips = error && /^(syntax|duplicateKey|noBreakSpace)$/.test(error.code) ? [error] : [];
  const deciding = linesOf([
    ...slips,
    ...(client?.undecided ?? []),
    ...(client?.settings ?? []),
    ...((role === 'consumer' ? consumer?.notes : producer?.consumer.settings) ?? []),
    ...(client?.refusals ?? []),
  ]);
  const ignored = linesOf(client?.ignored ?? []);
  const box = useRef<HTMLElement>(null);
  const [leading] = deciding;
  useEffect(() => {
    const shown = box.current;
    const row = shown?.querySelector<HTMLElement>(`[data-line="${leading}"]`);
    if (!shown || !row) return;
    if (row.offsetTop < shown.scrollTop || row.offsetTop > shown.scrollTop + shown.clientHeight * 0.7)
      shown.scrollTop = row.offsetTop - shown.clientHeight / 3;
  }, [leading]);
  // Outside a text field, a paste goes to where the selection begins, and not to the focus.
  useWindowEvent('paste', (event) => document.activeElement === box.current && pasteAsNewFile(event));
  return (
    <section
      ref={box}
      data-file
      data-arrows
      aria-label={t('hiddenFile')}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard.
      tabIndex={0}
      className={clsx(
        'wrap-anywhere relative overflow-y-auto whitespace-pre-wrap py-1.5 font-mono leading-5 -outline-offset-2!',
        className,
      )}
    >
      {lines.slice(0, MOST_NUMBERED_LINES).map((text, index) => {
        // A line that wraps goes on below its own beginning.
        const hanging = Math.min(16, text.search(/\S|$/) + 2);
        return (
          <div
            key={index}
            data-line={index + 1}
            style={{ paddingLeft: `calc(2.25rem + ${hanging}ch)`, textIndent: `-${hanging}ch` }}
            className={clsx(
              'relative min-h-5 pr-2',
              'before:absolute before:left-0 before:w-7 before:text-right before:indent-0 before:font-normal before:text-muted before:content-[attr(data-line)]',
              deciding.includes(index + 1) &&
                'bg-marker-fill font-semibold shadow-[inset_2px_0_var(--color-ink)]',
              ignored.includes(index + 1) && '-outline-offset-1 outline-dashed outline-1 outline-strong',
            )}
          >
            <WithMasks>{text}</WithMasks>
          </div>
        );
      })}
      <div className="pr-2 pl-9">{lines.slice(MOST_NUMBERED_LINES).join('\n')}</div>
    </section>
  );
}
