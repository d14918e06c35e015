import * as z from 'zod';
import { create } from 'zustand';
import { flag } from '@/lib/core/scenario/values';
import { LOCALES, type Locale } from '@/lib/i18n';
import { stored } from './storage';
import { PREFERENCES_KEY } from './theme-script';

const chosenSchema = z
  .object({ locale: z.enum(LOCALES), theme: z.enum(['light', 'dark']), guideDone: flag })
  .partial();

type Preferences = Required<z.output<typeof chosenSchema>>;

function browserLocale(): Locale {
  const spoken = navigator.languages.map((tag) => LOCALES.find((locale) => tag.startsWith(locale)));
  return spoken.find(Boolean) ?? 'en';
}

/** Only what was chosen is stored; the rest goes on following the browser. */
const storedChoices = stored('local', PREFERENCES_KEY, chosenSchema);
const useChoices = create(() => ({ ...storedChoices.read() }));

export function usePreferences(): Preferences {
  const theme = document.documentElement.dataset.theme === 'dark' ? 'dark' : 'light';
  return { locale: browserLocale(), theme, guideDone: false, ...useChoices() };
}

/** It builds on what is stored, so that two tabs do not undo each other. */
export function prefer(choice: Partial<Preferences>): void {
  storedChoices.write({ ...storedChoices.read(), ...choice });
  useChoices.setState(choice);
}
