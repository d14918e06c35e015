import { Eye, EyeOff, FolderOpen, Lock, Pencil, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { FileTabs, LeftOut, useShownFile } from '@/components/panels/config/file-tabs';
import { HiddenFile, PasteBox } from '@/components/panels/config/hidden-file';
import { TakeFile } from '@/components/panels/config/take-file';
import {
  clearFiles,
  editFile,
  openFiles,
  openText,
  setDiscreet,
  setEditing,
  useCheckedConfig,
} from '@/components/state/checked-config';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeEditor } from '@/components/ui/code-editor';
import { FileButton } from '@/components/ui/file-button';
import type { Judged } from '@/lib/features/config/judged';
import type { OpenFile } from '@/lib/features/config/open-files';

const BOX = 'min-h-32 flex-1 basis-0 text-fact';
const UNTITLED: OpenFile = { name: '', text: '' };

function Text({ file, judged }: { file?: OpenFile; judged: Judged }): ReactNode {
  const t = useTranslations('check');
  const { files, isEditing } = useCheckedConfig();
  if (isEditing) {
    const edited = file ?? UNTITLED;
    return (
      <CodeEditor
        key={edited.name}
        label={t('file')}
        value={edited.text}
        isYaml={/\.ya?ml$/.test(edited.name) || (edited.name === '' && /:\r?$/m.test(edited.text))}
        onChange={(text) => editFile({ ...edited, text })}
        onPasteOver={(text) => {
          if (files.length < 2) return openText(text);
          editFile({ ...edited, text });
          setEditing(false);
        }}
        className={BOX}
      />
    );
  }
  if (!file)
    return (
      <PasteBox
        label={t('file')}
        hint={t('placeholder')}
        className="min-h-32 flex-1 rounded-control bg-page"
      />
    );
  return <HiddenFile file={file} judged={judged} className={`${BOX} rounded-control bg-page`} />;
}

/** Says what is on screen, and holds the one step that changes it. */
function Visibility({ file }: { file?: OpenFile }): ReactNode {
  const t = useTranslations('check.edit');
  const { isEditing, discreet } = useCheckedConfig();
  const state = discreet ? 'presenting' : isEditing ? 'editing' : file ? 'hidden' : 'empty';
  const Icon = isEditing ? Eye : file || discreet ? EyeOff : Lock;
  return (
    <div className="flex shrink-0 items-center gap-1.5">
      <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />
      <p role="status" className={`min-w-0 flex-1 text-label ${isEditing ? 'font-semibold' : 'text-muted'}`}>
        {t(`${state}.status`)}
      </p>
      <Button
        size="small"
        variant={isEditing ? 'primary' : 'secondary'}
        icon={discreet ? Eye : isEditing ? EyeOff : Pencil}
        onClick={() => {
          if (discreet) return setDiscreet(false);
          // What was refused as no text at all is not offered for editing.
          if (!file) openText('');
          setEditing(!isEditing);
        }}
      >
        {t(`${state}.action`)}
      </Button>
    </div>
  );
}

export function Editor({ judged, children }: { judged: Judged; children: ReactNode }): ReactNode {
  const t = useTranslations('check');
  const { files } = useCheckedConfig();
  const [file, showFile] = useShownFile(judged);
  const name = files.length === 1 ? file?.name : undefined;
  // The real text is never what greets someone who comes back to this page.
  useEffect(() => () => setEditing(false), []);
  return (
    <Card
      aria-label={t('file')}
      className="flex min-h-0 flex-col gap-2.5 overflow-y-auto p-3 short:gap-2 short:py-2.5 max-lg:h-[80dvh]"
    >
      <div className="flex shrink-0 items-center gap-2">
        <h2 title={name} className="min-w-0 flex-1 truncate font-semibold text-heading">
          {name || t('file')}
        </h2>
        <div className={file ? '-mr-1 flex' : 'flex'}>
          <FileButton
            size="small"
            variant={file ? 'quiet' : 'secondary'}
            icon={FolderOpen}
            title={t('choose')}
            multiple
            onFiles={openFiles}
            className={file && 'w-7'}
          >
            <span className={file && 'sr-only'}>{t('choose')}</span>
          </FileButton>
          {file && <TakeFile file={file} />}
          {file && <IconButton icon={X} label={t('clear')} onClick={clearFiles} />}
        </div>
      </div>
      <FileTabs shown={file} onShow={showFile} />
      <LeftOut />
      <Text file={file} judged={judged} />
      <Visibility file={file} />
      {children}
    </Card>
  );
}
