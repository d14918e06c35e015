import { type Locale, messagesFor } from '.';

type Messages = ReturnType<typeof messagesFor>;

/** Each pair has the same article and gender, so the sentence around it stays right. */
const PLAIN_WORDS: Record<Locale, Record<string, string>> = {
  en: { transfer: 'message', transfers: 'messages', Transfer: 'Message', Transfers: 'Messages' },
  de: { Überweisung: 'Nachricht', Überweisungen: 'Nachrichten' },
};

/** The texts for a user's own client, whose records are no bank transfers. */
export function ownClientMessages(locale: Locale): Messages {
  const words = new Map(Object.entries(PLAIN_WORDS[locale]));
  return JSON.parse(JSON.stringify(messagesFor(locale)), (_key, value) =>
    typeof value === 'string' ? value.replace(/\p{L}+/gu, (word) => words.get(word) ?? word) : value,
  );
}
