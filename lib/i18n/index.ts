import { type _Translator, createTranslator } from 'use-intl/core';
import { getOrAdd } from '@/lib/collections';
import { TRANSFER_EUR } from '@/lib/money';
import * as de from './de';
import * as en from './en';
import type { Worded } from './texts';
import { type Subject, WORDS } from './words';

export const LOCALES = ['en', 'de'] as const;

export type Locale = (typeof LOCALES)[number];

/** The English texts, from which the compiler reads each text's arguments. */
export type Messages = { [Area in keyof typeof en]: Worded<(typeof en)[Area]> };

declare module 'use-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}

/** Takes whole keys, such as `common.close`. In a component, `useTranslations()` gives the same. */
export type Translator = _Translator<Messages>;

const AREAS: Record<Locale, Record<keyof Messages, object>> = { en, de };

const worded = new Map<string, Messages>();

/** Always the same object for the same arguments, so that React sees no change. */
export function messagesFor(locale: Locale, subject: Subject = 'transfers'): Messages {
  return getOrAdd(worded, `${locale} ${subject}`, () => {
    const areas = Object.entries(AREAS[locale]).map(([name, area]) => [
      name,
      typeof area === 'function' ? area(WORDS[subject][locale]) : area,
    ]);
    return Object.fromEntries(areas);
  });
}

export function translatorFor(locale: Locale, subject?: Subject): Translator {
  // Without the type argument, the compiler spends minutes on inferring it from the return type.
  return createTranslator<Messages>({ locale, messages: messagesFor(locale, subject) });
}

/** What so many transfers are worth, such as "1,200 EUR". */
export function moneyOf(t: Translator, transfers: number): string {
  return t('common.money', { amount: transfers * TRANSFER_EUR });
}
