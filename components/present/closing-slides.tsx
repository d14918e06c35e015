import { Download, Printer } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { download } from '@/components/keep/download';
import { useWriters } from '@/components/keep/use-writers';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { useGrid } from '@/components/what-if/cells';
import { editLayout } from '@/components/what-if/layout';
import { MatrixTable, type Place } from '@/components/what-if/matrix-table';
import { OpenInLab } from '@/components/what-if/trial-parts';
import { causeText } from '@/lib/explore/wording';
import { type Grid, gridHeadline, isDone } from '@/lib/matrix/wording';
import { PRESENT_COLUMNS, type Script } from '@/lib/present/script';
import { rowsOf } from '@/lib/present/wording';
import { Pending } from './pending';
import { Slide } from './slide';

function useScriptGrid(script: Script): Grid {
  const t = useTranslations();
  return useGrid(
    useMemo(() => rowsOf(t, script), [t, script]),
    PRESENT_COLUMNS,
  );
}

export function MatrixSlide({ script }: { script: Script }): ReactNode {
  const t = useTranslations();
  const grid = useScriptGrid(script);
  const [selected, setSelected] = useState<Place>();
  const cell = selected && grid.cellAt(selected.row, selected.column);
  // The page puts the checked configuration first by itself.
  const prepare = (): void => editLayout({ rows: grid.rows.slice(1), columns: grid.columns });
  return (
    <Slide title={gridHeadline(t, grid)} lead={t('present.matrix')} detour={{ page: 'whatIf', prepare }}>
      <Card className="flex min-h-0 flex-1 flex-col px-3 py-2">
        <div className="relative min-h-0 flex-1 overflow-auto">
          <MatrixTable grid={grid} selected={selected} onSelect={setSelected} />
        </div>
        <div className="flex min-h-10 shrink-0 items-center justify-between gap-4 px-1 text-label text-muted">
          <p>
            {cell?.state === 'judged' && cell.outcome.kind === 'broken'
              ? causeText(t, cell.outcome.weakness.cause)
              : t('whatIf.notModelled')}
          </p>
          {cell?.state === 'judged' && (
            <OpenInLab size="small" trial={cell.trial} className="text-ink">
              {t('whatIf.search.open')}
            </OpenInLab>
          )}
        </div>
      </Card>
    </Slide>
  );
}

export function PageSlide({ script, profiles }: { script: Script; profiles: string[] }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const grid = useScriptGrid(script);
  const frame = useRef<HTMLIFrameElement>(null);
  const writers = useWriters();
  const complete = grid.rows.every((row) => grid.columns.every((column) => isDone(grid.cellAt(row, column))));
  const html = complete ? writers?.onePage({ script, grid, profiles }, locale) : undefined;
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
