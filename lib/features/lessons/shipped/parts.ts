import type { MeasureName } from '../measures';
import type { Step, Text } from '../types';

type Written = Record<string, unknown>;

interface WrittenOption {
  is: string | number;
  text: Text;
}

interface WrittenStep extends Pick<Step, 'lead' | 'question' | 'message' | 'measure' | 'explanation'> {
  scenario?: Written;
  change?: Written;
  options: readonly WrittenOption[];
  claims: Partial<Record<MeasureName, string | number>>;
  picture?: Step['picture'];
  notes: Text;
}

/** A question that several steps share. */
export type Asked = Pick<WrittenStep, 'question' | 'message' | 'measure' | 'options'>;

/** A lesson file as data, with everything that a shipped lesson must have. */
export interface WrittenLesson {
  title: Text;
  summary: Text;
  takeaway: Text;
  subject?: 'stock';
  settings?: string[];
  steps: WrittenStep[];
}

export function both(en: string, de: string): Text {
  return { en, de };
}

export function option(is: string | number, en: string, de = en): WrittenOption {
  return { is, text: both(en, de) };
}

/** Each number stands in for the # of its label, so that it is not mistaken for a count of votes. */
export function numbers(en: string, de: string, ...values: number[]): WrittenOption[] {
  return values.map((value) => option(value, en.replace('#', String(value)), de.replace('#', String(value))));
}

/** Slow enough for a room to follow. */
export function paced({ application = {}, ...scenario }: Written & { application?: Written }): Written {
  return { network: { latencyMs: 40 }, application: { intervalMs: 400, ...application }, ...scenario };
}

export const HOW_OFTEN = [
  option(0, 'Not at all', 'Gar nicht'),
  option(1, 'Exactly once', 'Genau einmal'),
  option(2, 'Twice', 'Zweimal'),
];

export function copiesOf(message: number): Asked {
  const question = both(
    `How often is transfer ${message} in the log?`,
    `Wie oft steht Überweisung ${message} im Log?`,
  );
  return { question, message, measure: 'copies', options: HOW_OFTEN };
}

export function bookingsOf(message: number): Asked {
  const question = both(
    `How often is transfer ${message} booked?`,
    `Wie oft wird Überweisung ${message} gebucht?`,
  );
  return { question, message, measure: 'bookings', options: HOW_OFTEN };
}

export function placeOf(message: number): Asked {
  const question = both(`Where does transfer ${message} end up?`, `Wo landet Überweisung ${message}?`);
  const options = [
    option('once', 'In its place', 'An ihrem Platz'),
    option('reordered', 'Behind later ones', 'Weiter hinten'),
    option('failed', 'Nowhere', 'Nirgends'),
  ];
  return { question, message, measure: 'fate', options };
}

export const IDEMPOTENT = { 'enable.idempotence': true };
export const TRANSACTIONAL = { ...IDEMPOTENT, 'transactional.id': 'transfers' };

export const CONSUMER_CRASH_AT_4 = {
  producer: IDEMPOTENT,
  application: { messages: 6 },
  faults: [{ kind: 'crash-consumer', message: 4 }],
};
