import { cellsOf, PARTS } from '@/lib/features/config/repository/rows';
import type { Service, Survey } from '@/lib/features/config/repository/types';
import { cellsFor, cellText, tallyTexts } from '@/lib/features/config/repository/wording';
import { translatorFor } from '@/lib/i18n';
import { columns } from './columns';

const t = translatorFor('en');

export const serviceName = ({ path }: Service): string => path || '.';

/** A line for each of its files, and more where a file has several clients. */
function rowsOf(service: Service): string[][] {
  const cells = cellsOf(service);
  const pathOf = ({ configuration }: (typeof cells)[number]): string => configuration.files[0].path;
  return [...new Set(cells.map(pathOf))]
    .flatMap((path) => {
      const own = cells.filter((cell) => pathOf(cell) === path);
      const parts = PARTS.map((part) => cellsFor(part, own).map((cell) => cellText(t, cell, String)));
      const within = path === service.path ? '' : path.slice(service.path ? service.path.length + 1 : 0);
      const lines = Math.max(...parts.map(({ length }) => length));
      return Array.from({ length: lines }, (_, line) => [...parts.map((texts) => texts[line] ?? ''), within]);
    })
    .map((row, line) => {
      if (line > 0) return ['', ...row];
      const unseen = PARTS.map((part) => (cellsFor(part, cells).length === 0 ? t('repository.notSeen') : ''));
      return [serviceName(service), ...row.map((text, column) => text || (unseen[column] ?? ''))];
    });
}

export function surveyText({ services, files }: Survey): string {
  const looked = t('repository.looked', { files, services: services.length });
  if (services.length === 0) return looked;
  const heading = [t('repository.service'), ...PARTS.map((part) => t(`repository.part.${part}`)), 'File'];
  const table = [heading, ...services.flatMap(rowsOf)].map((row) =>
    row.map((text) => text.replace(/[\n\t]/g, '\uFFFD')),
  );
  return [
    ...columns(table),
    '',
    looked,
    ...tallyTexts(t, services).map((text) => `  ${text}`),
    'For the deciding lines and the fix, check one file.',
  ].join('\n');
}
