import type { Translator } from '@/lib/i18n';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** The length of a folded wait, such as "30 s" or "10 min". */
export function waitText(t: Translator, ms: number): string {
  if (ms < 2 * MINUTE_MS) return t('charts.wait.seconds', { count: ms / 1000 });
  if (ms < 2 * HOUR_MS) return t('charts.wait.minutes', { count: ms / MINUTE_MS });
  return t('charts.wait.hours', { count: ms / HOUR_MS });
}
