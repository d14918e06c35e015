import crc32 from 'crc-32';
import { stringify } from 'yaml';
import { readChecked, utf8Text } from '@/lib/scenario/read';
import { parseLesson } from './parse';
import type { Lesson } from './types';

/** Throws a ScenarioError whose problems carry their lines. */
export function readLesson(bytes: Uint8Array): Lesson {
  return readChecked(utf8Text(bytes), 'lesson', parseLesson);
}

export function lessonFile(written: unknown): string {
  return stringify(written, { aliasDuplicateObjects: false, lineWidth: 110 });
}

/** An edited file is another lesson, so that no vote or progress is ever held against a changed question. */
export function ownLessonId(lesson: Lesson): string {
  return `own-${(crc32.str(JSON.stringify(lesson)) >>> 0).toString(36)}`;
}
