import { createTranslator } from 'use-intl/core';
import { expect, test } from 'vitest';
import { LOCALES, messagesFor, moneyOf, translatorFor } from '.';
import { ownClientMessages } from './own-client';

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
  const lead = (locale) =>
    createTranslator({ locale, messages: ownClientMessages(locale) })('verdict.lead', { sent: 2, copies: 3 });
  expect(lead('en')).toBe('2 messages sent, 3 in the log');
  expect(lead('de')).toMatch(/^2 Nachrichten /);
});
