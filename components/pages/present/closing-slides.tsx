import { Download, Printer } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { cellsOf } from '@/components/panels/matrix/grid';
import { MatrixTable, type Place } from '@/components/panels/matrix/matrix-table';
import { OpenInLab } from '@/components/panels/matrix/open-in-lab';
import { useWriters } from '@/components/panels/report/use-writers';
import { useGrid } from '@/components/state/cells';
import { useCheckedConfig } from '@/components/state/checked-config';
import { joinLayout } from '@/components/state/matrix-layout';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { download } from '@/components/ui/download';
import { causeText } from '@/lib/explain/wording/causes';
import { assumptionTexts } from '@/lib/features/config/assumptions';
import type { ConfigCheck } from '@/lib/features/config/types';
import { type Grid, gridHeadline, isDone } from '@/lib/features/matrix/wording';
import type { Script } from '@/lib/features/present/script';
import { rowsOf } from '@/lib/features/present/wording';
import { Pending } from './pending';
import { Slide } from './slide';

function useScriptGrid(script: Script): Grid {
  const t = useTranslations();
  const rows = useMemo(() => rowsOf(t, script), [t, script]);
  return useGrid(rows, script.columns);
}

export function MatrixSlide({ script }: { script: Script }): ReactNode {
  const t = useTranslations();
  const grid = useScriptGrid(script);
  const [selected, setSelected] = useState<Place>();
  const cell = selected && grid.cellAt(selected.row, selected.column);
  const side = script.hasProducer ? 'producer' : 'consumer';
  // The page puts a checked producer first by itself.
  const prepare = (): void =>
    joinLayout({ rows: grid.rows.slice(script.hasProducer ? 1 : 0), columns: grid.columns }, side);
  return (
    <Slide title={gridHeadline(t, grid)} lead={t('present.matrix')} detour={{ page: 'whatIf', prepare }}>
      <Card className="flex min-h-0 flex-1 flex-col px-3 py-2">
        <div className="relative min-h-0 flex-1 overflow-auto">
          <MatrixTable grid={grid} side={side} selected={selected} onSelect={setSelected} />
        </div>
        <div className="flex min-h-10 shrink-0 items-center justify-between gap-4 px-1 text-label text-muted">
          <p>
            {cell?.state === 'judged' && cell.outcome.kind === 'broken'
              ? causeText(t, cell.outcome.finding.cause)
              : t('whatIf.notModelled')}
          </p>
          {cell?.state === 'judged' && (
            <OpenInLab size="small" judged={cell.judged} className="text-ink">
              {t('whatIf.search.open')}
            </OpenInLab>
          )}
        </div>
      </Card>
    </Slide>
  );
}

export function PageSlide({ script, check }: { script: Script; check?: ConfigCheck }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const grid = useScriptGrid(script);
  const { options } = useCheckedConfig();
  const assumed = check ? assumptionTexts(t, check, options) : [];
  const frame = useRef<HTMLIFrameElement>(null);
  const writers = useWriters();
  const html = cellsOf(grid).every(isDone) ? writers?.onePage({ script, grid, assumed }, locale) : undefined;
  return (
    <div className="flex min-h-0 flex-1 gap-5">
      <div className="flex w-60 shrink-0 flex-col gap-2">
        <Slide
          title={t('present.page.title')}
          lead={t(html ? 'present.page.lead' : 'present.page.waiting')}
        />
        <Button
          variant="primary"
          size="large"
          icon={Download}
          disabled={!html}
          onClick={() => download('delivery-review.html', html ?? '')}
          className="mt-3"
        >
          {t('present.page.save')}
        </Button>
        <Button
          size="large"
          icon={Printer}
          disabled={!html}
          onClick={() => frame.current?.contentWindow?.print()}
        >
          {t('present.page.print')}
        </Button>
      </div>
      {html ? (
        <iframe
          ref={frame}
          title={t('present.page.paper')}
          srcDoc={html}
          sandbox="allow-same-origin allow-modals"
          className="min-w-0 flex-1 rounded-card border [zoom:0.72]"
        />
      ) : (
        <Pending scenarios={script.runs.matrix ?? []} />
      )}
    </div>
  );
}
