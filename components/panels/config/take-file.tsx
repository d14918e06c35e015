import { Check, Clipboard, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { IconButton } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import { encoded, type OpenFile } from '@/lib/features/config/open-files';

/** Over plain http a browser withholds `navigator.clipboard`. This way works there too, and draws nothing. */
function copyUnseen(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener('copy', fill, true);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill, true);
  return isCopied;
}

/** Copies or saves the real file, whole, without showing it. */
export function TakeFile({ file, isFixed = false }: { file: OpenFile; isFixed?: boolean }): ReactNode {
  const t = useTranslations();
  const [copied, setCopied] = useState<string>();
  const isCopied = copied === file.text;
  const named = (label: string): string => (file.name ? `${label}: ${file.name}` : label);
  const kind = isFixed ? 'fix' : 'edit';
  return (
    <>
      <IconButton
        icon={isCopied ? Check : Clipboard}
        label={isCopied ? t('keep.copied') : named(t(`check.${kind}.copy`))}
        aria-live="polite"
        onClick={() => copyUnseen(file.text) && setCopied(file.text)}
      />
      <IconButton
        icon={Download}
        label={named(t(`check.${kind}.save`))}
        onClick={() => download(file.name || 'configuration.txt', encoded(file))}
      />
    </>
  );
}
