import { type Environment, isOwnClient } from '@/lib/core/events/types';
import type { Subject } from '@/lib/i18n/words';

/** The records of a user's own client are no bank transfers. */
export function subjectOf(environment: Environment | undefined): Subject {
  return isOwnClient(environment) ? 'messages' : 'transfers';
}
