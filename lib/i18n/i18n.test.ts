import { createTranslator } from 'use-intl/core';
import { expect, test } from 'vitest';
import { LOCALES, messagesFor, moneyOf, translatorFor } from '.';

function flatten(texts, prefix = ''): [string, string][] {
  return Object.entries(texts).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const names = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);
const english = flatten(messagesFor('en'));

// The compiler holds callers to the English text's arguments, so a translation may use no others.
test.each(LOCALES)('every text formats in %s with the arguments of the English one', (locale) => {
  const errors: string[] = [];
  const onError = (error) => errors.push(error.message);
  const t = createTranslator({ locale, messages: messagesFor(locale), onError });
  for (const [key, text] of english) {
    for (const value of [0, 1, 2]) {
      const values = Object.fromEntries([
        ...names(text, /\{\s*(\w+)\s*[,}]/g).map((name) => [name, value]),
        ...names(text, /<(\w+)>/g).map((name) => [name, (inner) => inner]),
      ]);
      if (t.markup(key, values) === key) errors.push(key);
    }
  }
  expect(english.length).toBeGreaterThan(0);
  expect(errors).toEqual([]);
});

test('money is written as each language writes it', () => {
  expect(moneyOf(translatorFor('en'), 12)).toBe('1,200\u00a0EUR');
  expect(moneyOf(translatorFor('de'), 12)).toBe('1.200\u00a0EUR');
});

test('the texts for a user’s own client speak of messages', () => {
  const lead = (locale) => translatorFor(locale, 'messages')('verdict.lead', { sent: 2, copies: 3 });
  expect(lead('en')).toBe('2 messages sent, 3 in the log');
  expect(lead('de')).toMatch(/^2 Nachrichten /);
});

const TELLING_OF_A_RUN =
  /^(common|verdict|story|cure|cause|report|flow|group|log|charts|playback|warnings)\./;

test.each([
  ['messages', /transfer|überweisung/i],
  ['stock', /transfer|überweisung|ledger|kontobuch|\bEUR\b/i],
])('no text that tells of a run about %s has a word of the bank', (subject, bankWord) => {
  const texts = LOCALES.flatMap((locale) => flatten(messagesFor(locale, subject)));
  expect(texts.filter(([key, text]) => TELLING_OF_A_RUN.test(key) && bankWord.test(text))).toEqual([]);
});
