import { type ReactNode, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { CopyButton } from '@/components/ui/copy-button';
import { ShellWords } from '@/components/ui/shell-words';

export function RepeatCommand({ command }: { command: string }): ReactNode {
  const t = useTranslations('trialPage');
  const shown = useRef<HTMLPreElement>(null);
  return (
    <div>
      <div className="mb-1.5 flex items-center justify-between gap-2">
        <h3 className="font-semibold">{t('repeat')}</h3>
        <CopyButton text={command} shownIn={shown} />
      </div>
      <pre
        ref={shown}
        data-command
        className="wrap-anywhere whitespace-pre-wrap rounded-control bg-sunken px-2.5 py-2 text-fact"
      >
        <ShellWords>{command}</ShellWords>
      </pre>
    </div>
  );
}
