import { FileUp, FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { CodeEditor } from '@/components/ui/code-editor';
import { FileButton } from '@/components/ui/file-button';
import { ToolPopover } from '@/components/ui/popover';
import type { Scenario } from '@/lib/core/scenario/types';
import { writeScenario } from '@/lib/core/scenario/write';
import { KeepError, keepErrorText } from '@/lib/features/keep/keep-error';
import { type Opened, openBytes, openText } from '@/lib/features/keep/open';
import { LIMITS } from '@/lib/limits';
import { show } from './opening';

async function openFile(file: File): Promise<Opened> {
  if (file.size > LIMITS.recordingBytes) throw new KeepError('too-large');
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new KeepError('unreadable')));
  return openBytes(new Uint8Array(bytes));
}

export function OpenPopover({ draft }: { draft: Scenario }): ReactNode {
  const t = useTranslations();
  const [open, setOpen] = useState(false);
  // What was typed outlasts a stray click beside the editor, for as long as the settings stay the same.
  const [edit, setEdit] = useState<{ of: Scenario; text: string }>();
  const [error, setError] = useState<KeepError>();
  const text = edit?.of === draft ? edit.text : open ? writeScenario(draft) : '';

  const attempt = async (read: () => Opened | Promise<Opened>): Promise<void> => {
    try {
      await show(await read());
      setOpen(false);
    } catch (thrown) {
      if (!(thrown instanceof KeepError)) throw thrown;
      setError(thrown);
    }
  };
  const toggle = (next: boolean): void => {
    setOpen(next);
    setError(undefined);
  };

  return (
    <ToolPopover
      label={t('keep.editor.title')}
      icon={FolderOpen}
      name={t('keep.open')}
      open={open}
      onOpenChange={toggle}
      className="w-[560px]"
    >
      <h2 className="font-semibold text-heading">{t('keep.editor.title')}</h2>
      <p className="text-label text-muted">{t('keep.editor.about')}</p>
      <CodeEditor
        label={t('keep.editor.title')}
        value={text}
        isYaml
        onChange={(typed) => setEdit({ of: draft, text: typed })}
        className="mt-2 h-[312px] text-label"
      />
      {error && (
        <p role="alert" className="wrap-anywhere whitespace-pre-line mt-2 text-label">
          <strong className="font-semibold">{t('keep.opened.failed')}</strong> {keepErrorText(t, error)}
        </p>
      )}
      <div className="mt-3 flex items-center gap-2.5">
        <FileButton icon={FileUp} onFiles={([file]) => attempt(() => openFile(file))}>
          {t('keep.editor.choose')}
        </FileButton>
        <p className="flex-1 text-fact text-muted">{t('keep.editor.chooseWhy')}</p>
        <Button variant="primary" onClick={() => attempt(() => openText(text))}>
          {t('keep.editor.apply')}
        </Button>
      </div>
    </ToolPopover>
  );
}
