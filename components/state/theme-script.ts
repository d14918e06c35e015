export const PREFERENCES_KEY = 'acklab.preferences';

/** Runs before the first paint, so that a dark page never starts out white. */
export const THEME_SCRIPT = `{
  let theme;
  try { theme = JSON.parse(localStorage.getItem('${PREFERENCES_KEY}')).theme; } catch {}
  document.documentElement.dataset.theme = theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
}`;
