import crc32 from 'crc-32';
import { stringify } from 'yaml';
import { ScenarioError } from '@/lib/core/scenario/problem';
import { readChecked, utf8Text } from '@/lib/core/scenario/read';
import type { Translator } from '@/lib/i18n';
import { parseLesson } from './parse';
import { introduced } from './problems';
import type { Lesson, Library } from './types';

/** The lesson, or else what is wrong with the file, a sentence for each line at fault. */
export function readLesson(bytes: Uint8Array, t: Translator): { lesson: Lesson } | { problems: string[] } {
  try {
    return { lesson: readChecked(utf8Text(bytes), 'lesson', (written) => parseLesson(written, t)) };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    const problems = error.problems
      .toSorted((a, b) => (a.line ?? 1) - (b.line ?? 1))
      .map((problem) => {
        const isAboutWholeFile = problem.path.length === 0 && problem.code !== 'bad-value';
        const message = isAboutWholeFile ? introduced(t, problem) : problem.message;
        return t('lessons.file.atLine', { line: problem.line ?? 1, message });
      });
    return { problems };
  }
}

export function lessonFile(written: unknown): string {
  return stringify(written, { aliasDuplicateObjects: false, lineWidth: 110 });
}

/** An edited file is another lesson, so that no vote or progress is ever held against a changed question. */
export function ownLessonId(lesson: Lesson): string {
  return `own-${(crc32.str(JSON.stringify(lesson)) >>> 0).toString(36)}`;
}

/** Among the lessons of its title, in the order of their loading: its number from 1, and how many there are. */
export function editionOf(library: Library, id: string): { number: number; count: number } {
  const { en, de } = library[id]?.title ?? {};
  const ids = Object.entries(library).flatMap(([other, { title }]) =>
    title.en === en || title.de === de ? other : [],
  );
  return { number: ids.indexOf(id) + 1, count: ids.length };
}
