import { FolderTree } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { chosenFolder } from '@/components/state/browser-folder';
import { openFolder } from '@/components/state/checked-folder';
import { FileButton } from '@/components/ui/file-button';

export function ChooseFolder(): ReactNode {
  const t = useTranslations('repository');
  return (
    <FileButton icon={FolderTree} takesFolder onFiles={(files) => openFolder(chosenFolder(files))}>
      {t('choose')}
    </FileButton>
  );
}
