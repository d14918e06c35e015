import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card, CardHeading } from '@/components/ui/card';
import { answerTable, type Question, TABLE_ROWS } from '@/lib/features/compare/questions';

const ROW_HEADING = 'py-2 short:py-1.5 pr-4 align-top font-medium text-label text-muted';
const CELL = 'py-2 short:py-1.5 pr-5 align-top';

export function AnswerTable({ question }: { question: Question }): ReactNode {
  const t = useTranslations();
  const { title, note, answers } = answerTable(t, question);
  return (
    <Card aria-label={title} className="shrink-0 overflow-x-auto px-4 pt-3 pb-1">
      <CardHeading title={title} note={note} />
      <table className="w-full min-w-[860px] table-fixed text-left short:text-label">
        <thead>
          <tr>
            <td className="w-28" />
            {answers.map(({ name }) => (
              <th key={name} scope="col" className={`${CELL} font-semibold`}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="*:border-t">
          <tr>
            <th scope="row" className={ROW_HEADING}>
              {t('compare.table.settings')}
            </th>
            {answers.map(({ name, settings }) => (
              <td key={name} className={`${CELL} font-mono text-fact`}>
                {settings}
              </td>
            ))}
          </tr>
          {TABLE_ROWS.map((row, index) => (
            <tr key={row}>
              <th scope="row" className={ROW_HEADING}>
                {t(`compare.table.${row}`)}
              </th>
              {answers.map(({ name, texts }) => (
                <td key={name} className={CELL}>
                  {texts[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
