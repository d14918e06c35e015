import { clsx } from 'clsx';
import { Ban, CircleAlert, Ellipsis, LoaderCircle, type LucideIcon, Minus, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { OUTCOMES, OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import type { Cell } from '@/lib/features/matrix/matrix';
import type { Effort } from '@/lib/features/matrix/outcome';
import { useCellWords } from './cell-words';
import { outcomeKindOf } from './grid';

const STATE_ICONS: Partial<Record<Cell['state'], LucideIcon>> = {
  waiting: Ellipsis,
  running: LoaderCircle,
  'not-applicable': Minus,
  'not-judged': CircleAlert,
};

const EFFORT_LOOKS: Partial<Record<Effort, { Icon: LucideIcon; text: string }>> = {
  deduplicated: { Icon: ShieldCheck, text: 'text-deduplicated' },
  ignored: { Icon: ShieldCheck, text: 'text-deduplicated' },
  aborted: { Icon: Ban, text: 'text-aborted' },
};

export const IDLE_BOX = 'border border-transparent bg-page text-muted';

/** Classes for the cell's box. */
export function cellBox(cell: Cell | undefined): string {
  return cell?.state === 'judged' ? outcomeBox(outcomeKindOf(cell.outcome)) : IDLE_BOX;
}

export function outcomeBox(kind: OutcomeKind): string {
  // A whole cell of the badge's solid yellow would outshine a loss.
  return kind === 'duplicated'
    ? 'border border-duplicated-solid bg-duplicated-fill text-duplicated'
    : OUTCOMES[kind].box;
}

function CellSymbol({ cell }: { cell: Cell | undefined }): ReactNode {
  const kind = cell?.state === 'judged' ? outcomeKindOf(cell.outcome) : undefined;
  if (kind === 'duplicated') return <OutcomeBadge outcome={kind} />;
  const Icon = kind ? OUTCOMES[kind].Icon : cell && STATE_ICONS[cell.state];
  const spins = cell?.state === 'running';
  return (
    Icon && (
      <Icon
        aria-hidden
        strokeWidth={2.25}
        className={clsx('size-[1.15em] shrink-0', spins && 'animate-spin')}
      />
    )
  );
}

/** Symbol, word and cause. The box around it must be a container: a narrow one drops the count. */
export function CellFace({ cell }: { cell: Cell | undefined }): ReactNode {
  const { word, counted, note, interrupted } = useCellWords(cell);
  const judged = cell?.state === 'judged';
  const effort = judged && cell.outcome.kind === 'intact' ? EFFORT_LOOKS[cell.outcome.effort] : undefined;
  const loud = judged && cell.outcome.kind !== 'intact';
  return (
    <>
      <span
        className={clsx(
          'flex items-center gap-1 leading-tight @max-[100px]:gap-[3px] @max-[100px]:tracking-tight @max-[100px]:*:first:max-h-[15px] @max-[100px]:*:first:max-w-[15px]',
          loud ? 'font-semibold' : judged && 'font-medium',
          !judged && 'whitespace-nowrap text-[0.87em]',
          !cell && 'sr-only',
          cell?.state === 'not-applicable' && '@max-[100px]:[&>svg]:hidden',
        )}
      >
        <CellSymbol cell={interrupted ? { state: 'waiting' } : cell} />
        <span className="@max-[100px]:hidden">{counted}</span>
        <span className="@min-[100px]:hidden">{word}</span>
      </span>
      {note && (
        <span
          className={clsx(
            'mt-0.5 flex items-center gap-1 text-[0.87em] leading-tight',
            effort?.text ?? 'text-muted',
          )}
        >
          {effort && <effort.Icon aria-hidden className="@max-[100px]:hidden size-[1.1em] shrink-0" />}
          <span className="line-clamp-2">{note}</span>
        </span>
      )}
    </>
  );
}
