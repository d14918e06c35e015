import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SettingSections } from '@/components/panels/settings/setting-sections';
import { CELL_MESSAGES } from '@/lib/features/matrix/columns';
import { changedRow, type Row } from '@/lib/features/matrix/rows';
import { rowName } from '@/lib/features/matrix/wording';

export function SettingsPanel({ row, onChange }: { row: Row; onChange(row: Row): void }): ReactNode {
  const t = useTranslations();
  return (
    <>
      <div>
        <h2 className="wrap-anywhere font-semibold text-heading">{rowName(t, row)}</h2>
        <p className="text-label text-muted">
          {t('whatIf.panel.settingsAbout', { messages: CELL_MESSAGES })}
        </p>
      </div>
      <div>
        <SettingSections
          scenario={row.scenario}
          onChange={(scenario) => onChange(changedRow(row, scenario))}
        />
      </div>
    </>
  );
}
