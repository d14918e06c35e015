import { type DOMAttributes, useMemo } from 'react';
import { create } from 'zustand';
import { undoably } from '@/components/ui/undo';
import type { Change } from '@/lib/features/config/fix-search';
import { type ClientChoice, type Judged, judgeFiles } from '@/lib/features/config/judged';
import { decoded, type OpenFile, withFix } from '@/lib/features/config/open-files';
import { mainName, namesBeside } from '@/lib/features/config/spring/file-names';
import type { CheckOptions } from '@/lib/features/config/types';
import { bytesOf } from './browser-folder';

/** It holds the real text, and lives in this tab's memory only. */
interface CheckedConfig {
  /** The one that is checked comes first. */
  files: OpenFile[];
  /** The names of files that came with them, but that no framework reads together with them. */
  leftOut: string[];
  options: CheckOptions;
  chosen: ClientChoice | undefined;
  /** Whether the real text is on screen. */
  isEditing: boolean;
  /** Whether names are hidden. The projector may still be on after the last slide, so only the user ends this. */
  discreet: boolean;
}

/** What was assumed about the last file does not carry over. */
const EMPTY = { files: [], leftOut: [], options: {}, chosen: undefined, isEditing: false };

export const useCheckedConfig = create<CheckedConfig>(() => ({ ...EMPTY, discreet: false }));

export function setDiscreet(discreet: boolean): void {
  useCheckedConfig.setState({ discreet });
}

export function setEditing(isEditing: boolean): void {
  useCheckedConfig.setState({ isEditing });
}

export function editFile(edited: OpenFile): void {
  const { files } = useCheckedConfig.getState();
  useCheckedConfig.setState({
    files: files.length === 0 ? [edited] : files.map((file) => (file.name === edited.name ? edited : file)),
  });
}

export function applyFix(fix: Change): void {
  const files = withFix(useCheckedConfig.getState().files, fix);
  undoably(
    useCheckedConfig,
    (t) => t('check.fix.applied'),
    () => useCheckedConfig.setState({ files }),
  );
}

export function openText(text: string): void {
  useCheckedConfig.setState({ ...EMPTY, files: text.trim() === '' ? [] : [{ name: '', text }] });
}

export function showFiles(files: OpenFile[], options: CheckOptions, chosen?: ClientChoice): void {
  useCheckedConfig.setState({ ...EMPTY, files, options, chosen });
}

/** The text may have been edited here, and be nowhere else. */
export function clearFiles(): void {
  undoably(
    useCheckedConfig,
    (t) => t('common.removed', { what: t('check.file') }),
    () => openText(''),
  );
}

/** A profile's file joins those that are open. Any other file, or one of the same name, begins anew. */
export async function openFiles(chosen: File[]): Promise<void> {
  const added = await Promise.all(chosen.map(async (file) => decoded(file.name, await bytesOf(file))));
  const open = useCheckedConfig.getState().files;
  const addedNames = added.map(({ name }) => name);
  const joins = open.every(({ name }) => namesBeside(name, addedNames).length === added.length);
  const all = joins ? [...open, ...added] : added;
  const names = all.map(({ name }) => name);
  const main = mainName(names) ?? '';
  const read = [main, ...new Set(namesBeside(main, names))];
  const files = read.flatMap((name) => all.find((file) => file.name === name) ?? []);
  useCheckedConfig.setState({
    ...EMPTY,
    files,
    leftOut: all.filter((file) => !files.includes(file)).map(({ name }) => name),
  });
}

/** For the whole page: a file that is dropped beside the target would open in the browser, secrets and all. */
export const FILE_DROP: DOMAttributes<HTMLElement> = {
  onDragOver: (event) => event.preventDefault(),
  onDrop: (event) => {
    const files = [...event.dataTransfer.files];
    if (files.length === 0) return;
    event.preventDefault();
    void openFiles(files);
  },
};

export function assume(changes: CheckOptions): void {
  useCheckedConfig.setState({ options: { ...useCheckedConfig.getState().options, ...changes } });
}

export function chooseClient(chosen: ClientChoice): void {
  useCheckedConfig.setState({ chosen });
}

export function useJudged(): Judged {
  const { files, options, chosen, discreet } = useCheckedConfig();
  return useMemo(() => judgeFiles(files, options, chosen, discreet), [files, options, chosen, discreet]);
}
