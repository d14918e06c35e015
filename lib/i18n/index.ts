import { type _Translator, createTranslator } from 'use-intl/core';
import { TRANSFER_EUR } from '@/lib/money';
import * as de from './de';
import * as en from './en';
import type { Texts } from './texts';

export const LOCALES = ['en', 'de'] as const;

export type Locale = (typeof LOCALES)[number];

type Messages = typeof en;

declare module 'use-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}

/** Takes whole keys, such as `common.close`. In a component, `useTranslations()` gives the same. */
export type Translator = _Translator<Messages>;

const TEXTS: Record<Locale, Texts<Messages>> = { en: { ...en }, de: { ...de } };

/** Typed as the English texts, from which the compiler reads each text's arguments. */
export function messagesFor(locale: Locale): Messages {
  return TEXTS[locale] as Messages;
}

export function translatorFor(locale: Locale): Translator {
  // Without the type argument, the compiler spends minutes on inferring it from the return type.
  return createTranslator<Messages>({ locale, messages: messagesFor(locale) });
}

/** What so many transfers are worth, such as "1,200 EUR". */
export function moneyOf(t: Translator, transfers: number): string {
  return t('common.money', { amount: transfers * TRANSFER_EUR });
}
