import recording from './shipped.json';
import type { Scoreboard } from './types';

/** `npm run scoreboard` makes it anew. */
export const SCOREBOARD = recording as Scoreboard;
