import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import { BOLD, Legend } from '@/components/ui/legend';
import { Segmented } from '@/components/ui/segmented';
import { SIDES, type Side } from '@/lib/features/matrix/rows';
import { cellOf, sideOf } from '@/lib/features/scoreboard/cells';
import { SCOREBOARD } from '@/lib/features/scoreboard/shipped';
import { COLUMNS } from '@/lib/features/scoreboard/types';
import { recordedText, scoreHeadline } from '@/lib/features/scoreboard/wording';
import { ScorePanel } from './score-panel';
import { type ScorePlace, ScoreTable } from './score-table';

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
        <div className="min-w-0 flex-1 basis-[560px]">
          <h1 className="font-semibold text-verdict tracking-tight max-[1400px]:text-[20px]/6">
            {scoreHeadline(t, SCOREBOARD, side)}
          </h1>
          <p className="text-muted">{recordedText(t, SCOREBOARD)}</p>
        </div>
        {viewSwitch}
      </div>
      <div className="flex min-h-0 flex-1 gap-3 max-lg:flex-col">
        <Card className="flex flex-1 flex-col px-3 py-2 short:py-1">
          <div className="relative min-h-0 flex-1 overflow-auto">
            <ScoreTable selected={selected} onSelect={select}>
              <Segmented
                label={t('whatIf.side.label')}
                value={side}
                options={SIDES}
                labelOf={(value) => t(`whatIf.side.${value}`)}
                onChange={(next) => select(mostTelling(next))}
                className="*:px-1.5!"
              />
            </ScoreTable>
          </div>
          <Legend className="shrink-0 px-1 pt-1">{t.rich('scoreboard.legend', BOLD)}</Legend>
        </Card>
        <ScorePanel {...selected} />
      </div>
    </>
  );
}
