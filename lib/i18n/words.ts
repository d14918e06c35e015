/** What the records of a run stand for: the bank's transfers, a lesson's stock, or whatever a user's client sends. */
export type Subject = 'transfers' | 'stock' | 'messages';

const ENGLISH = {
  transfer: 'transfer',
  transfers: 'transfers',
  Transfer: 'Transfer',
  ledger: 'ledger',
  Ledger: 'Ledger',
  unit: 'EUR',
} as const;

const GERMAN = {
  transfer: 'Überweisung',
  transfers: 'Überweisungen',
  transferNumber: 'Überweisungsnummer',
  ledger: 'Kontobuch',
  unit: 'EUR',
};

/** Typed as the bank's own words: only from a text of a literal type can the compiler read the arguments. */
export type EnglishWords = typeof ENGLISH;
export type GermanWords = typeof GERMAN;

/** A word has the same article and gender for every subject, so that the sentence around it stays right. */
export const WORDS: Record<Subject, { en: Record<keyof EnglishWords, string>; de: GermanWords }> = {
  transfers: { en: ENGLISH, de: GERMAN },
  stock: {
    en: {
      transfer: 'shipment',
      transfers: 'shipments',
      Transfer: 'Shipment',
      ledger: 'stock book',
      Ledger: 'Stock book',
      unit: 'units',
    },
    de: {
      transfer: 'Lieferung',
      transfers: 'Lieferungen',
      transferNumber: 'Liefernummer',
      ledger: 'Lagerbuch',
      unit: 'Stück',
    },
  },
  messages: {
    en: { ...ENGLISH, transfer: 'message', transfers: 'messages', Transfer: 'Message' },
    de: { ...GERMAN, transfer: 'Nachricht', transfers: 'Nachrichten', transferNumber: 'Nachrichtennummer' },
  },
};
