import { FileUp, FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { FileButton } from '@/components/ui/file-button';
import { Popover } from '@/components/ui/popover';
import { KeepError } from '@/lib/keep/keep-error';
import { type Opened, openBytes, openText } from '@/lib/keep/open';
import { LIMITS } from '@/lib/limits';
import type { Scenario } from '@/lib/scenario/types';
import { writeScenario } from '@/lib/scenario/write';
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
  const trigger = (
    <Button size="small" variant="quiet" icon={FolderOpen}>
      {t('keep.open')}
    </Button>
  );
  return (
    <Popover
      label={t('keep.editor.title')}
      trigger={trigger}
      open={open}
      onOpenChange={toggle}
      side="top"
      align="end"
      className="w-[560px]"
    >
      <h2 className="font-semibold text-heading">{t('keep.editor.title')}</h2>
      <p className="text-label text-muted">{t('keep.editor.about')}</p>
      <textarea
        aria-label={t('keep.editor.title')}
        spellCheck={false}
        rows={16}
        value={text}
        onChange={({ target }) => setEdit({ of: draft, text: target.value })}
        className="mt-2 block w-full resize-none rounded-control border bg-page px-3 py-2 font-mono text-label/[18px]"
      />
      {error && (
        <p role="alert" className="wrap-anywhere mt-2 text-label">
          <strong className="font-semibold">{t('keep.opened.failed')}</strong> {error.describe(t)}
        </p>
      )}
      <div className="mt-3 flex items-center gap-2.5">
        <FileButton icon={FileUp} onFile={(file) => attempt(() => openFile(file))}>
          {t('keep.editor.choose')}
        </FileButton>
        <p className="flex-1 text-fact text-muted">{t('keep.editor.chooseWhy')}</p>
        <Button variant="primary" onClick={() => attempt(() => openText(text))}>
          {t('keep.editor.apply')}
        </Button>
      </div>
    </Popover>
  );
}
