import { type Locale, messagesFor } from '@/lib/i18n';
import type { Lesson } from './types';

type Messages = ReturnType<typeof messagesFor>;

/** The nouns have the same gender and plural ending as those that they replace. */
const STOCK_WORDS: Record<Locale, Record<string, string>> = {
  en: {
    transfer: 'shipment',
    Transfer: 'Shipment',
    EUR: 'units',
    Ledger: 'Stock book',
    ledger: 'stock book',
  },
  de: { Überweisung: 'Lieferung', EUR: 'Stück', Kontobuch: 'Lagerbuch' },
};

const AREAS = ['common', 'verdict', 'flow', 'log', 'faults'] as const;

function reworded(texts: unknown, words: Record<string, string>): unknown {
  if (typeof texts !== 'string') {
    return Object.fromEntries(
      Object.entries(texts as object).map(([key, text]) => [key, reworded(text, words)]),
    );
  }
  return Object.entries(words).reduce((text, [word, other]) => text.replaceAll(word, other), texts);
}

/** The texts of pictures and verdicts, in the terms of the lesson's story. */
export function messagesAbout(subject: Lesson['subject'], locale: Locale): Messages {
  const messages = messagesFor(locale);
  if (subject === 'transfers') return messages;
  const areas = AREAS.map((area) => [area, reworded(messages[area], STOCK_WORDS[locale])]);
  return { ...messages, ...Object.fromEntries(areas) };
}
