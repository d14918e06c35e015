import { clsx } from 'clsx';
import {
  ArrowLeftRight,
  Ban,
  Check,
  CircleAlert,
  Copy,
  Flag,
  Ghost,
  Hand,
  Inbox,
  LoaderCircle,
  type LucideIcon,
  Scissors,
  ShieldCheck,
  TriangleAlert,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { ListOf, VerdictPart } from '@/lib/core/scenario/types';

/** Every list of a verdict is one, under the same name. */
export type OutcomeKind = ListOf<VerdictPart> | 'stored' | 'deduplicated' | 'marker' | 'torn' | 'undecided';

interface OutcomeLook {
  Icon: LucideIcon;
  /** Classes for a word on the page or on a card. */
  text: string;
  /** Classes for a cell: fill, border and the colour of what it holds. */
  box: string;
  /** The same cell in SVG. `text` is for a word beside it, `symbol` for what it holds. */
  svg: { text: string; symbol: string; fill: string; stroke: string; dash?: string };
}

function paint(text: string, fill: string, stroke?: string, dash?: string): OutcomeLook['svg'] {
  const color = (name: string): string => `var(--color-${name})`;
  return {
    text: color(text),
    symbol: color(text),
    fill: color(fill),
    stroke: stroke ? color(stroke) : 'none',
    dash,
  };
}

export const OUTCOMES: Record<OutcomeKind, OutcomeLook> = {
  stored: {
    Icon: Check,
    text: 'text-stored',
    box: 'border border-transparent bg-stored-fill text-stored',
    svg: paint('stored', 'stored-fill'),
  },
  duplicated: {
    Icon: Copy,
    text: 'text-duplicated',
    box: 'border border-transparent bg-duplicated-solid text-on-solid',
    svg: { ...paint('duplicated', 'duplicated-solid'), symbol: 'var(--color-on-solid)' },
  },
  lost: {
    Icon: X,
    text: 'text-lost',
    box: 'border border-dashed border-lost bg-lost-fill text-lost',
    svg: paint('lost', 'lost-fill', 'lost', '3 2'),
  },
  deduplicated: {
    Icon: ShieldCheck,
    text: 'text-deduplicated',
    box: 'border border-deduplicated bg-deduplicated-fill text-deduplicated',
    svg: paint('deduplicated', 'deduplicated-fill', 'deduplicated'),
  },
  aborted: {
    Icon: Ban,
    text: 'text-aborted',
    box: 'border border-dotted border-aborted bg-aborted-fill text-aborted',
    svg: paint('aborted', 'aborted-fill', 'aborted', '1 2'),
  },
  marker: {
    Icon: Flag,
    text: 'text-marker',
    box: 'border border-transparent bg-marker-fill text-marker',
    svg: paint('marker', 'marker-fill'),
  },
  failed: {
    Icon: Hand,
    text: 'text-ink',
    box: 'border border-strong bg-card text-ink',
    svg: paint('ink', 'card', 'strong'),
  },
  deadLettered: {
    Icon: Inbox,
    text: 'text-ink',
    box: 'border border-dashed border-strong bg-card text-ink',
    svg: paint('ink', 'card', 'strong', '3 2'),
  },
  writtenDespiteError: {
    Icon: TriangleAlert,
    text: 'text-duplicated',
    box: 'border border-dashed border-duplicated bg-duplicated-fill text-duplicated',
    svg: paint('duplicated', 'duplicated-fill', 'duplicated', '3 2'),
  },
  reordered: {
    Icon: ArrowLeftRight,
    text: 'text-duplicated',
    box: 'border border-duplicated bg-duplicated-fill text-duplicated',
    svg: paint('duplicated', 'duplicated-fill', 'duplicated'),
  },
  torn: {
    Icon: Scissors,
    text: 'text-lost',
    box: 'border border-lost bg-lost-fill text-lost',
    svg: paint('lost', 'lost-fill', 'lost'),
  },
  undecided: {
    Icon: CircleAlert,
    text: 'text-muted',
    box: 'border border-strong bg-card text-muted',
    svg: paint('muted', 'card', 'strong'),
  },
  phantom: {
    Icon: Ghost,
    text: 'text-lost',
    box: 'border border-dotted border-lost bg-lost-fill text-lost',
    svg: paint('lost', 'lost-fill', 'lost', '1 2'),
  },
};

const BADGE_SIZES = {
  small: 'size-[18px] rounded-[5px] *:size-3',
  medium: 'size-10 rounded-[10px] *:size-5',
  large: 'size-[52px] rounded-card *:size-7',
};

type BadgeSize = keyof typeof BADGE_SIZES;

interface BadgeProps {
  icon: LucideIcon;
  size: BadgeSize;
  box?: string;
}

/** By itself, it is for a state that is no outcome. */
export function Badge({ icon: Icon, size, box }: BadgeProps): ReactNode {
  return (
    <span
      className={clsx(
        'inline-grid shrink-0 place-items-center',
        BADGE_SIZES[size],
        box ?? 'bg-marker-fill text-marker',
      )}
    >
      <Icon
        aria-hidden
        strokeWidth={box ? 2.25 : 2}
        className={clsx(Icon === LoaderCircle && 'animate-spin')}
      />
    </span>
  );
}

interface OutcomeBadgeProps {
  outcome: OutcomeKind;
  size?: BadgeSize;
}

export function OutcomeBadge({ outcome, size = 'small' }: OutcomeBadgeProps): ReactNode {
  return <Badge icon={OUTCOMES[outcome].Icon} size={size} box={OUTCOMES[outcome].box} />;
}

export function OutcomeLegend({ outcomes }: { outcomes: OutcomeKind[] }): ReactNode {
  const t = useTranslations('common.outcome');
  return (
    <ul className="flex flex-wrap items-center gap-x-3 gap-y-1 text-label text-muted">
      {outcomes.map((outcome) => (
        <li key={outcome} className="flex items-center gap-1.5 whitespace-nowrap">
          <OutcomeBadge outcome={outcome} />
          {t(outcome)}
        </li>
      ))}
    </ul>
  );
}
