import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { WayMarker } from '@/components/panels/config/way';
import { PageLink } from '@/components/panels/shell/page-link';
import { OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import type { Part } from '@/lib/features/present/way';

const PAGES = { check: '/check', lab: '/', compare: '/compare', whatIf: '/what-if' };

/** A page of acklab that shows the same in depth. `prepare` puts this slide's settings and runs there. */
export interface Detour {
  page: keyof typeof PAGES;
  prepare?(): void;
}

interface SlideProps {
  title: string;
  lead?: ReactNode;
  outcome?: OutcomeKind;
  /** The part of the way that it is about. */
  part?: Part;
  detour?: Detour;
  children?: ReactNode;
}

export function Slide({ title, lead, outcome, part, detour, children }: SlideProps): ReactNode {
  const t = useTranslations('present.open');
  return (
    <>
      <div className="flex shrink-0 items-center gap-3">
        {outcome && <OutcomeBadge outcome={outcome} size="large" />}
        <div aria-live="polite" className="min-w-0 flex-1">
          <h1 className="font-semibold text-verdict tracking-tight">{title}</h1>
          <p className="text-muted">{lead}</p>
        </div>
        <div className="flex shrink-0 flex-col items-end gap-1.5 self-start pt-1 empty:hidden">
          {part && <WayMarker part={part} />}
          {detour && (
            <PageLink
              href={PAGES[detour.page]}
              onClick={detour.prepare}
              className="flex items-center gap-0.5 rounded-cell text-fact text-muted hover:text-ink"
            >
              {t(detour.page)}
              <ArrowUpRight aria-hidden className="size-3" />
            </PageLink>
          )}
        </div>
      </div>
      {children}
    </>
  );
}
