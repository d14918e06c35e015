import { groupedBy } from '@/lib/collections';
import type { Side } from '@/lib/features/matrix/rows';
import type { Translator } from '@/lib/i18n';
import { cellOf, isOpen, outcomeOf, type ScoreCell, type ScoreOutcome, varies } from './cells';
import { COLUMNS, PRESETS, type Preset, SCORE_HARMS, type Score, type Scoreboard } from './types';

/** What the headline counts. Every consumer can book twice, so that would tell none apart. */
const COUNTED = { producer: ['lost', 'duplicated'], consumer: ['lost'] } as const;

export function scoreHeadline(t: Translator, { clients }: Scoreboard, side: Side): string {
  const count = (preset: Preset): number =>
    clients.filter((client) =>
      COLUMNS[side].some((column) =>
        cellOf(client, preset, column).scores.some(({ harms }) => COUNTED[side].some((harm) => harms[harm])),
      ),
    ).length;
  return t(`scoreboard.headline.${side}`, {
    all: clients.length,
    defaults: count('defaults'),
    safest: count('safest'),
  });
}

export function recordedText(t: Translator, { clients, ...recording }: Scoreboard): string {
  const runs = Object.values(COLUMNS)
    .flat()
    .flatMap((column) =>
      clients.flatMap((client) => PRESETS.map((preset) => cellOf(client, preset, column).scores.length)),
    );
  return t('scoreboard.recorded', { ...recording, runs: Math.min(...runs) });
}

export function outcomeWord(t: Translator, outcome: ScoreOutcome): string {
  return isOpen(outcome) ? t(`scoreboard.word.${outcome}`) : t(`whatIf.word.${outcome}`);
}

/** Only for a cell that timing decides. */
export function tallyText(t: Translator, cell: ScoreCell): string | undefined {
  return varies(cell) ? t('scoreboard.tally', { times: cell.times, runs: cell.scores.length }) : undefined;
}

function scoreText(t: Translator, score: Score, side: Side): string {
  const outcome = outcomeOf(score);
  const harms = SCORE_HARMS.flatMap((harm) => {
    const hit = score.harms[harm];
    if (!hit) return [];
    return t(`scoreboard.harm.${harm}`, {
      transfers: t('scoreboard.transfers', { count: hit.length, list: hit.join(', ') }),
    });
  });
  const told = harms.length > 0 ? harms : [t(`scoreboard.harmless.${isOpen(outcome) ? outcome : side}`)];
  return [...told, ...(score.restarted ? [t('scoreboard.restarted')] : [])].join(' ');
}

/** What happened: each different account once, with how many of the runs gave it. */
export function accountsOf(
  t: Translator,
  { scores }: ScoreCell,
  side: Side,
): { runs: string; text: string }[] {
  return Array.from(
    groupedBy(scores, (score) => scoreText(t, score, side)),
    ([text, { length: times }]) => ({ runs: t('scoreboard.runs', { times, runs: scores.length }), text }),
  );
}
