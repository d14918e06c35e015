import { useTranslations } from 'use-intl';
import { useEditionTitle } from '@/components/panels/lessons/use-edition';
import { useWords } from '@/components/panels/lessons/use-words';
import { useOwnLessons } from '@/components/state/lessons';
import { type AgendaItem, type Course, isPoll, lessonOf } from '@/lib/features/lessons/agenda';
import { CHALLENGES } from '@/lib/features/lessons/challenges';
import { type Position, questionKey } from '@/lib/features/lessons/position';
import type { Lesson, Step } from '@/lib/features/lessons/types';

export function useItemTitle(course: Course): (item: AgendaItem) => string {
  const t = useTranslations('room.item');
  const words = useWords();
  return (item) => {
    if (item.kind === 'lesson') return words(lessonOf(course, item)?.title);
    if (isPoll(item) && item.id) return t(`${item.kind}.${item.id}`);
    return item.kind === 'challenge' ? words(CHALLENGES[item.id].title) : t(`${item.kind}.title`);
  };
}

/** For the trainer's lists, in which two copies of an own lesson must be told apart. */
export function useAgendaTitle(course: Course): (item: AgendaItem) => string {
  const titleOf = useItemTitle(course);
  const own = useOwnLessons();
  const onlyInCourse = Object.entries(course.lessons).filter(([id]) => !(id in own));
  const library = { ...Object.fromEntries(onlyInCourse), ...own };
  const editionTitle = useEditionTitle(library);
  return (item) => (item.kind === 'lesson' && item.id in library ? editionTitle(item.id) : titleOf(item));
}

export interface Place {
  item: AgendaItem;
  /** What the votes and the run of a lesson's step are filed under. */
  key: string;
  lesson: Lesson | undefined;
  step: Step | undefined;
}

export function placeAt(course: Course, position: Position): Place {
  const item = course.agenda[position.item] ?? { kind: 'join', minutes: 0 };
  const lesson = lessonOf(course, item);
  return { item, key: questionKey(item, position.step), lesson, step: lesson?.steps[position.step] };
}
