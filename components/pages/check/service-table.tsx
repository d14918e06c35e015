import { CircleHelp, Hand, Minus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { openCell } from '@/components/state/checked-folder';
import { Button } from '@/components/ui/button';
import { Badge, OutcomeBadge } from '@/components/ui/outcome';
import { nameOf } from '@/lib/features/config/repository/paths';
import { type Cell, cellsOf, PARTS, type Risk } from '@/lib/features/config/repository/rows';
import type { Service } from '@/lib/features/config/repository/types';
import { cellsFor, cellText } from '@/lib/features/config/repository/wording';

const ROWS_AT_ONCE = 100;
const OUTCOME_OF = { loses: 'lost', duplicates: 'duplicated', none: 'deduplicated' } as const;

interface Naming {
  /** A path as it may be shown. */
  shown(path: string): string;
}

export function RiskBadge({ risk, size }: { risk: Risk; size: 'small' | 'large' }): ReactNode {
  if (risk === 'refused' || risk === 'unknown')
    return <Badge icon={risk === 'refused' ? Hand : CircleHelp} size={size} />;
  return <OutcomeBadge outcome={OUTCOME_OF[risk]} size={size} />;
}

function Answer({ cell, shown }: { cell: Cell } & Naming): ReactNode {
  const t = useTranslations();
  const { files, check } = cell.configuration;
  const client = 'index' in cell ? check?.[`${cell.part}s`][cell.index] : undefined;
  const source = [shown(nameOf(files[0].path)), client && t(`check.client.${client.client}`)];
  return (
    <button
      type="button"
      title={shown(files[0].path)}
      onClick={() => openCell(cell)}
      className="flex w-full items-start gap-2 rounded-control px-2 py-1 text-left hover:bg-page"
    >
      <RiskBadge risk={cell.risk} size="small" />
      <span className="wrap-anywhere min-w-0">
        <span className="block font-semibold leading-[18px]">
          {cellText(t, cell, (guarantee) => t(`check.guarantee.${guarantee}`))}
        </span>
        <span className="block text-label text-muted">{source.filter(Boolean).join(' · ')}</span>
      </span>
    </button>
  );
}

function Row({ service, shown }: { service: Service } & Naming): ReactNode {
  const t = useTranslations('repository');
  const cells = cellsOf(service);
  return (
    <tr className="border-t align-top">
      <th scope="row" className="wrap-anywhere px-4 py-2.5 text-left font-mono font-semibold leading-[18px]">
        {shown(service.path)}
      </th>
      {PARTS.map((part) => {
        const own = cellsFor(part, cells);
        return (
          <td key={part} className="py-1.5 pr-2">
            {own.map((cell, index) => (
              <Answer key={index} cell={cell} shown={shown} />
            ))}
            {own.length === 0 && (
              <span className="flex items-center gap-2 px-2 py-1 text-muted leading-[18px]">
                <Minus aria-hidden className="w-[18px] shrink-0 p-[3px] h-[18px]" />
                {t('notSeen')}
              </span>
            )}
          </td>
        );
      })}
    </tr>
  );
}

export function ServiceTable({ services, shown }: { services: Service[] } & Naming): ReactNode {
  const t = useTranslations('repository');
  const [rows, setRows] = useState(ROWS_AT_ONCE);
  return (
    <>
      <table aria-label={t('table')} className="w-full min-w-[720px] table-fixed">
        <thead className="sticky top-0 bg-card text-left text-label text-muted">
          <tr>
            <th className="px-4 py-2.5 font-semibold">{t('service')}</th>
            {PARTS.map((part) => (
              <th key={part} className="px-2 py-2.5 font-semibold">
                {t(`part.${part}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {services.slice(0, rows).map((service) => (
            <Row key={service.path} service={service} shown={shown} />
          ))}
        </tbody>
      </table>
      {services.length > rows && (
        <div className="border-t p-3">
          <Button onClick={() => setRows(rows + ROWS_AT_ONCE)}>
            {t('moreServices', { count: Math.min(ROWS_AT_ONCE, services.length - rows) })}
          </Button>
        </div>
      )}
    </>
  );
}
