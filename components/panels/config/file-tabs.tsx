import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useCheckedConfig } from '@/components/state/checked-config';
import { Problem } from '@/components/ui/fields';
import { Segmented } from '@/components/ui/segmented';
import type { Judged } from '@/lib/features/config/judged';
import type { OpenFile } from '@/lib/features/config/open-files';

/** The open file that is in view. There is none while what was chosen is no configuration at all. */
export function useShownFile({ error }: Judged): [OpenFile | undefined, (name: string) => void] {
  const { files, isEditing } = useCheckedConfig();
  const [name, show] = useState<string>();
  const isNoText = !isEditing && (error?.code === 'binary' || error?.code === 'tooLarge');
  return [
    isNoText ? undefined : (files.find((file) => file.name === (name ?? error?.file)) ?? files[0]),
    show,
  ];
}

export function FileTabs({ shown, onShow }: { shown?: OpenFile; onShow(name: string): void }): ReactNode {
  const t = useTranslations('check');
  const { files } = useCheckedConfig();
  if (!shown || files.length < 2) return null;
  return (
    <Segmented
      label={t('files')}
      value={shown.name}
      options={files.map(({ name }) => name)}
      labelOf={(name) => name.replace(/^application-/, '…-')}
      onChange={onShow}
      className="flex-wrap self-start"
    />
  );
}

export function LeftOut(): ReactNode {
  const t = useTranslations('check');
  const { leftOut } = useCheckedConfig();
  return leftOut.length > 0 && <Problem>{t('leftOut', { names: leftOut.join(', ') })}</Problem>;
}
