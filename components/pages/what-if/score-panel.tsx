import { Minus, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import { Badge, OutcomeBadge } from '@/components/ui/outcome';
import { cellOf, sideOf, varies } from '@/lib/features/scoreboard/cells';
import { accountsOf, outcomeWord } from '@/lib/features/scoreboard/wording';
import { lookOf, type ScorePlace } from './score-table';

export function ScorePanel({ client, preset, column }: ScorePlace): ReactNode {
  const t = useTranslations();
  const side = sideOf(column);
  const cell = cellOf(client, preset, column);
  const look = lookOf(cell);
  const wire = cell.scores.find((score) => score.wire)?.wire;
  const notes = [
    varies(cell) && t('scoreboard.varies'),
    cell.scores.some(({ sequenceReused }) => sequenceReused) && t('scoreboard.defect'),
    side === 'consumer' && cell.outcome === 'duplicated' && t('scoreboard.twoSteps'),
    wire && t('scoreboard.wire', { acks: wire.acks, idempotent: String(wire.idempotent) }),
  ];
  return (
    <Card
      aria-label={t('whatIf.panel.label')}
      tabIndex={0}
      className="flex shrink-0 flex-col gap-2.5 overflow-y-auto p-4 pt-3 lg:w-[288px] min-[1400px]:w-[320px] short:gap-2 short:py-2.5"
    >
      <div>
        <h2 className="font-semibold text-heading">
          {client.name} {client.version}
        </h2>
        <p className="text-label text-muted">{t(`scoreboard.preset.${preset}`)}</p>
      </div>
      <p className="flex gap-1.5 rounded-control border border-strong px-2.5 py-1.5 text-label">
        <Zap aria-hidden className="mt-px size-3.5 shrink-0" />
        {t(`scoreboard.column.${column}.about`)}
      </p>
      <div aria-live="polite" className="flex flex-col gap-2">
        <p className="flex items-center gap-3 font-semibold text-title tracking-tight">
          {look ? <OutcomeBadge outcome={look} size="medium" /> : <Badge icon={Minus} size="medium" />}
          {outcomeWord(t, cell.outcome)}
        </p>
        {accountsOf(t, cell, side).map(({ runs, text }) => (
          <p key={text}>
            <strong className="font-semibold">{runs}.</strong> {text}
          </p>
        ))}
      </div>
      <p className="text-label text-muted empty:hidden">{notes.filter(Boolean).join(' ')}</p>
      <div className="-mx-4 mt-auto flex flex-col gap-2 border-t px-4 pt-3 short:gap-1.5 short:pt-2">
        <h3 className="font-semibold text-heading">{t('scoreboard.safest')}</h3>
        {client.safest[side].length > 0 ? (
          <ul className="wrap-anywhere rounded-control bg-sunken px-2.5 py-2 font-mono text-fact">
            {client.safest[side].map((line) => (
              <li key={line} className="-indent-3 pl-3">
                {line}
              </li>
            ))}
          </ul>
        ) : (
          <p className="text-muted">{t('scoreboard.alreadySafest')}</p>
        )}
        <p className="text-fact text-muted">
          {t('scoreboard.source', { folder: `examples/${client.folder}` })}
        </p>
      </div>
    </Card>
  );
}
