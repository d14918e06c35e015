import { z } from 'zod';
import { LOCALES, type Locale } from '@/lib/i18n';
import { flag } from '@/lib/scenario/values';
import { recall, remember } from './storage';
import { lazily, Store, useStore } from './store';
import { PREFERENCES_KEY } from './theme-script';

const chosenSchema = z
  .object({ locale: z.enum(LOCALES), theme: z.enum(['light', 'dark']), guideDone: flag })
  .partial();

type Preferences = Required<z.output<typeof chosenSchema>>;

function browserLocale(): Locale {
  const spoken = navigator.languages.map((tag) => LOCALES.find((locale) => tag.startsWith(locale)));
  return spoken.find(Boolean) ?? 'en';
}

const preferences = lazily(
  () =>
    new Store<Preferences>({
      locale: browserLocale(),
      theme: document.documentElement.dataset.theme === 'dark' ? 'dark' : 'light',
      guideDone: false,
      ...recall('local', PREFERENCES_KEY, chosenSchema),
    }),
);

export function usePreferences(): Preferences {
  return useStore(preferences());
}

/** Only what was chosen is kept; the rest goes on following the browser. */
export function prefer(choice: Partial<Preferences>): void {
  remember('local', PREFERENCES_KEY, {
    version: 1,
    ...recall('local', PREFERENCES_KEY, chosenSchema),
    ...choice,
  });
  preferences().update(choice);
}
