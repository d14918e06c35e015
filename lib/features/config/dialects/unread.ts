import type { Entry } from '../containers/source';
import type { Dialect } from './dialect';

/** A client that was seen, but whose settings were not read. The source's one entry says where, and why. */
export const unread: Dialect = ({ syntax, roles = [], client = 'other', entries }) => {
  if (syntax !== 'unread') return null;
  const draft = { dialect: 'unread' as const, client, given: [] };
  const producer = {
    ...draft,
    hasConsumer: false,
    scope: [],
    anchor: entries[0] as Entry,
    place: (key: string, value: string) => ({ path: [], key, value }),
  };
  return {
    producers: roles.includes('producer') ? [producer] : [],
    consumers: roles.includes('consumer') ? [draft] : [],
  };
};
