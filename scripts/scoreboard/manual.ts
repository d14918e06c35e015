// The generated parts of docs/scoreboard.md.
import type { Side } from '@/lib/features/matrix/rows';
import { cellOf } from '@/lib/features/scoreboard/cells';
import {
  COLUMNS,
  type Column,
  PRESETS,
  type Preset,
  type Scoreboard,
  type ScoredClient,
} from '@/lib/features/scoreboard/types';
import { outcomeWord, recordedText, scoreHeadline, tallyText } from '@/lib/features/scoreboard/wording';
import { translatorFor } from '@/lib/i18n';

export const MANUAL = 'docs/scoreboard.md';

const t = translatorFor('en');

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function cellText(client: ScoredClient, preset: Preset, column: Column): string {
  const cell = cellOf(client, preset, column);
  const [word, tally] = [outcomeWord(t, cell.outcome).toLowerCase(), tallyText(t, cell)];
  return `${cell.outcome === 'lost' ? `**${word}**` : word}${tally ? ` (${tally})` : ''}`;
}

function scores(board: Scoreboard, side: Side): string {
  const faults = COLUMNS[side].map(
    (column) => `${t(`scoreboard.column.${column}.name`)}, ${t(`scoreboard.column.${column}.when`)}`,
  );
  const rows = board.clients.flatMap((client) => {
    const row = (name: string, settings: string, preset: Preset): string[] => [
      ...[name, settings],
      ...COLUMNS[side].map((column) => cellText(client, preset, column)),
    ];
    if (client.safest[side].length === 0) return [row(client.name, 'defaults = safest', 'defaults')];
    return PRESETS.map((preset) => row(preset === 'defaults' ? client.name : '', preset, preset));
  });
  return `${scoreHeadline(t, board, side)}.\n\n${table(['Client', 'Settings', ...faults], rows)}`;
}

function settings({ clients }: Scoreboard): string {
  const code = (lines: string[]): string => lines.map((line) => `\`${line}\``).join(', ') || 'its defaults';
  const rows = clients.map(({ name, version, language, folder, safest }) => [
    `[${name}](../examples/${folder}) ${version}`,
    ...[language, code(safest.producer), code(safest.consumer)],
  ]);
  return table(['Client', 'Language', 'Safest producer', 'Safest consumer'], rows);
}

/** Fills what stands between `<!-- name -->` and `<!-- /name -->`. */
export function withScoreboard(manual: string, board: Scoreboard): string {
  const parts = {
    recorded: recordedText(t, board),
    producer: scores(board, 'producer'),
    consumer: scores(board, 'consumer'),
    settings: settings(board),
  };
  return Object.entries(parts).reduce((text, [name, part]) => {
    const marked = new RegExp(`<!-- ${name} -->.*<!-- /${name} -->`, 's');
    if (!marked.test(text)) throw new Error(`${MANUAL} has no place for "${name}".`);
    return text.replace(marked, () => `<!-- ${name} -->\n${part}\n<!-- /${name} -->`);
  }, manual);
}
