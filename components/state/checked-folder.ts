import { create } from 'zustand';
import type { OpenFile } from '@/lib/features/config/open-files';
import { opened } from '@/lib/features/config/repository/configurations';
import type { Cell } from '@/lib/features/config/repository/rows';
import { survey } from '@/lib/features/config/repository/survey';
import type { Survey } from '@/lib/features/config/repository/types';
import { type Folder, TooManyFiles, walk } from '@/lib/features/config/repository/walk';
import { clearFiles, openText, showFiles, useCheckedConfig } from './checked-config';

/** It holds what passed the screen, and handles to read a file again. It lives in this tab's memory only. */
interface CheckedFolder {
  folder?: Folder;
  /** Of its files, while they are read. */
  percent: number;
  survey?: Survey;
  problem?: 'tooManyFiles' | 'notListed' | 'gone';
  /** The files that a cell opened, as they were. */
  unedited?: OpenFile[];
}

export const useCheckedFolder = create<CheckedFolder>(() => ({ percent: 0 }));

export function closeFolder(): void {
  useCheckedFolder.setState({ percent: 0 }, true);
}

/** Text that was pasted or edited is nowhere else, so it can be brought back. */
export function showServices(): void {
  const { files } = useCheckedConfig.getState();
  if (files.length === 0 || files === useCheckedFolder.getState().unedited) openText('');
  else clearFiles();
}

export async function openFolder(folder: Folder): Promise<void> {
  showServices();
  useCheckedFolder.setState({ folder, percent: 0 }, true);
  const isWanted = (): boolean => useCheckedFolder.getState().folder === folder;
  const onProgress = (share: number): void => {
    if (!isWanted()) throw new Error('Another folder has taken its place.');
    const percent = Math.floor(share * 100);
    if (percent !== useCheckedFolder.getState().percent) useCheckedFolder.setState({ percent });
  };
  const ending = await walk(folder)
    .then(async (walked) => ({ survey: await survey(walked, {}, onProgress) }))
    .catch((error) => ({ problem: error instanceof TooManyFiles ? 'tooManyFiles' : 'notListed' }) as const);
  if (isWanted()) useCheckedFolder.setState(ending);
}

export async function openCell(cell: Cell): Promise<void> {
  const { files, options } = cell.configuration;
  const unedited = await Promise.all(files.map(opened)).catch(() => undefined);
  useCheckedFolder.setState({ unedited, problem: unedited ? undefined : 'gone' });
  if (unedited)
    showFiles(unedited, options, 'index' in cell ? { role: cell.part, index: cell.index } : undefined);
}
