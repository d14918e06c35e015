import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card, CardHeading } from '@/components/ui/card';
import { PRESET_NAMES, PRESETS } from '@/lib/core/scenario/presets';

const ROW_HEADING = 'py-2 short:py-1.5 pr-4 align-top font-medium text-label text-muted';
const CELL = 'py-2 short:py-1.5 pr-5 align-top';

export function GuaranteeTable(): ReactNode {
  const t = useTranslations();
  return (
    <Card aria-label={t('compare.table.title')} className="shrink-0 overflow-x-auto px-4 pt-3 pb-1">
      <CardHeading title={t('compare.table.title')} note={t('compare.table.note')} />
      <table className="w-full min-w-[860px] table-fixed text-left short:text-label">
        <thead>
          <tr>
            <td className="w-28" />
            {PRESET_NAMES.map((preset) => (
              <th key={preset} scope="col" className={`${CELL} font-semibold`}>
                {t(`common.preset.${preset}.name`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="*:border-t">
          <tr>
            <th scope="row" className={ROW_HEADING}>
              {t('compare.table.settings')}
            </th>
            {PRESET_NAMES.map((preset) => (
              <td key={preset} className={`${CELL} font-mono text-fact`}>
                {Object.entries(PRESETS[preset])
                  .flatMap(([key, value]) => (value === null ? [] : `${key}=${value}`))
                  .join(' ')}
              </td>
            ))}
          </tr>
          {(['mechanism', 'covers', 'gaps'] as const).map((row) => (
            <tr key={row}>
              <th scope="row" className={ROW_HEADING}>
                {t(`compare.table.${row}`)}
              </th>
              {PRESET_NAMES.map((preset) => (
                <td key={preset} className={CELL}>
                  {t(`compare.guarantee.${preset}.${row}`)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
