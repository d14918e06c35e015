import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Segmented } from '@/components/ui/segmented';
import { AGENDA_NAMES, AGENDAS, type AgendaItem, type AgendaName } from '@/lib/features/lessons/agenda';
import { itemKey } from '@/lib/features/lessons/position';

function outline(agenda: AgendaItem[]): string {
  return agenda.map((item) => `${itemKey(item)} ${item.minutes}`).join();
}

/** Undefined once it has been edited. */
export function shippedNameOf(agenda: AgendaItem[]): AgendaName | undefined {
  return AGENDA_NAMES.find((name) => outline(AGENDAS[name]) === outline(agenda));
}

interface ShippedAgendasProps {
  agenda: AgendaItem[];
  onChoose(agenda: AgendaItem[]): void;
}

export function ShippedAgendas({ agenda, onChoose }: ShippedAgendasProps): ReactNode {
  const t = useTranslations('room.agenda');
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b py-2 text-muted">
      {t('shipped')}
      <Segmented<AgendaName | ''>
        label={t('shipped')}
        value={shippedNameOf(agenda) ?? ''}
        options={AGENDA_NAMES}
        labelOf={(name) => name && t(`theme.${name}`)}
        onChange={(name) => name && onChoose(AGENDAS[name])}
      />
    </div>
  );
}
