import { clsx } from 'clsx';
import { ArrowUpRight, Ellipsis, Equal, LoaderCircle, type LucideIcon, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { IDLE_BOX, outcomeBox } from '@/components/panels/matrix/cell-face';
import { cellOutcome } from '@/components/panels/trial/cell-outcome';
import { trialAddress } from '@/components/state/trial';
import { OUTCOMES, OutcomeBadge } from '@/components/ui/outcome';
import { PLACES } from '@/lib/features/trial/outcome';
import type { CellState, Trial, TrialCell } from '@/lib/features/trial/types';
import { cellText } from '@/lib/features/trial/wording';

const STATE_ICONS: Partial<Record<CellState, LucideIcon>> = {
  waiting: Ellipsis,
  running: LoaderCircle,
  same: Equal,
};

interface TableProps {
  trial: Trial;
  /** The runs that can be opened. */
  arrived: ReadonlySet<number>;
  /** What has not ended never will. */
  isCutOff: boolean;
}

function CellSymbol({ cell }: { cell: TrialCell }): ReactNode {
  const kind = cellOutcome(cell);
  if (kind === 'duplicated' && cell.state === 'broken') return <OutcomeBadge outcome={kind} />;
  const Icon = kind ? OUTCOMES[kind].Icon : (STATE_ICONS[cell.state] ?? Minus);
  return (
    <Icon
      aria-hidden
      strokeWidth={2.25}
      className={clsx('mx-0.5 size-3.5 shrink-0', cell.state === 'running' && 'animate-spin')}
    />
  );
}

function CellBox({
  cell: real,
  arrived,
  isCutOff,
}: Omit<TableProps, 'trial'> & { cell: TrialCell }): ReactNode {
  const t = useTranslations();
  const isPending = real.state === 'waiting' || real.state === 'running';
  const cell: TrialCell = isCutOff && isPending ? { ...real, state: 'skipped' } : real;
  const kind = cellOutcome(cell);
  const className = clsx(
    'group flex size-full items-center gap-1.5 rounded-cell px-2 py-1 text-[12.5px] leading-tight transition-colors',
    'max-sm:flex-col max-sm:justify-center max-sm:gap-0.5 max-sm:px-0.5 max-sm:text-center max-sm:text-label',
    cell.state === 'allowed' ? OUTCOMES.failed.box : kind ? outcomeBox(kind) : IDLE_BOX,
    cell.state === 'broken' ? 'font-semibold' : kind && 'font-medium',
    cell.state === 'running' && 'border-strong! text-ink!',
  );
  const face = (
    <>
      <CellSymbol cell={cell} />
      <span className="min-w-0 sm:flex-1 first-letter:uppercase">{cellText(t, cell)}</span>
    </>
  );
  if (isPending || !arrived.has(cell.run ?? 0)) {
    return (
      <div data-state={cell.state} title={cell.reason?.split('\n')[0]} className={className}>
        {face}
      </div>
    );
  }
  return (
    <a
      href={trialAddress(cell.run)}
      data-state={cell.state}
      title={t('whatIf.panel.open')}
      className={clsx(className, 'hover:ring-1 hover:ring-strong')}
    >
      {face}
      <ArrowUpRight
        aria-hidden
        className="size-3 shrink-0 opacity-45 group-hover:opacity-100 max-sm:hidden"
      />
    </a>
  );
}

export function TrialTable({ trial: { baseline, rows }, ...shared }: TableProps): ReactNode {
  const t = useTranslations();
  const row = (name: string, cells: TrialCell[]): ReactNode => (
    <tr key={name} className={rows.length > 10 ? 'h-9' : 'h-[52px] short:h-10'}>
      <th scope="row" className="pr-2 text-left font-semibold leading-tight">
        {name}
      </th>
      {cells.map((cell, place) => (
        <td key={place} colSpan={PLACES.length / cells.length} className="h-[inherit] p-0">
          <CellBox cell={cell} {...shared} />
        </td>
      ))}
    </tr>
  );
  return (
    <table aria-label={t('trialPage.table')} className="w-full table-fixed border-separate border-spacing-1">
      <thead className="sticky top-0 z-10 bg-card text-left text-label">
        <tr className="h-7">
          <th scope="col" className="w-[46%] max-sm:w-[40%] font-normal text-muted">
            {t('trialPage.fault')}
          </th>
          {PLACES.map((place) => (
            <th key={place} scope="col" className="pl-2 font-semibold">
              {t(`trial.place.${place}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row(t('trial.baseline'), [baseline])}
        {rows.map(({ name, cells }) =>
          row(
            t(`trial.row.${name}`),
            PLACES.map((place) => cells[place]),
          ),
        )}
      </tbody>
    </table>
  );
}
