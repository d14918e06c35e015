import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import { BOLD, Legend } from '@/components/ui/legend';
import type { Side } from '@/lib/features/matrix/rows';
import { cellOf, sideOf } from '@/lib/features/scoreboard/cells';
import { SCOREBOARD } from '@/lib/features/scoreboard/shipped';
import { COLUMNS } from '@/lib/features/scoreboard/types';
import { recordedText, scoreHeadline } from '@/lib/features/scoreboard/wording';
import { ScorePanel } from './score-panel';
import { type ScorePlace, ScoreTable } from './score-table';
import { Headline, SideSwitch } from './table-parts';

/** The first loss under a client's defaults. */
function mostTelling(side: Side): ScorePlace | undefined {
  const places = SCOREBOARD.clients.flatMap((client) =>
    COLUMNS[side].map((column): ScorePlace => ({ client, preset: 'defaults', column })),
  );
  return (
    places.find(({ client, preset, column }) => cellOf(client, preset, column).outcome === 'lost') ??
    places[0]
  );
}

export function Scoreboard({ viewSwitch }: { viewSwitch: ReactNode }): ReactNode {
  const t = useTranslations();
  const [selected, select] = useState(() => mostTelling('producer'));
  if (!selected) return null;
  const side = sideOf(selected.column);
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-2">
        <Headline title={scoreHeadline(t, SCOREBOARD, side)}>{recordedText(t, SCOREBOARD)}</Headline>
        {viewSwitch}
      </div>
      <div className="flex min-h-0 flex-1 gap-3 max-lg:flex-col">
        <Card className="flex flex-1 flex-col px-3 py-2 short:py-1">
          <div className="relative min-h-0 flex-1 overflow-auto">
            <ScoreTable selected={selected} onSelect={select}>
              <SideSwitch side={side} onChange={(next) => select(mostTelling(next))} />
            </ScoreTable>
          </div>
          <Legend className="shrink-0 px-1 pt-1">{t.rich('scoreboard.legend', BOLD)}</Legend>
        </Card>
        <ScorePanel {...selected} />
      </div>
    </>
  );
}
