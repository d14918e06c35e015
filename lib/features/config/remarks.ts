import type { DraftRemark } from './dialects/dialect';
import { lineAt } from './text';
import type { Remark } from './types';

export function remarksOf<Code>(remarks: DraftRemark<Code>[] | undefined, text: string): Remark<Code>[] {
  return (remarks ?? []).map(({ code, entry, key, detail }) => ({
    code,
    key: key ?? entry?.written ?? '',
    line: entry && lineAt(text, entry.at),
    detail,
  }));
}

export function isAmong(remarks: Remark<string>[], { code, key, line, file }: Remark<string>): boolean {
  return remarks.some(
    (other) => other.code === code && other.key === key && other.line === line && other.file === file,
  );
}
