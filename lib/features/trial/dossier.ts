import type { Translator } from '@/lib/i18n';
import { PLACES } from './outcome';
import type { ServiceRun, Trial, TrialCell } from './types';

export interface DossierRun extends ServiceRun {
  /** The shell command that repeats it. */
  command: string;
}

/** A trial with all that its page and its report show. */
export interface Dossier {
  /** The command that starts the service. */
  service: string;
  trial: Trial;
  /** Nothing for a run without a verdict. */
  runOf(number: number | undefined): DossierRun | undefined;
}

export interface TitledCell {
  title: string;
  cell: TrialCell;
}

/** The baseline first. */
export function titledCells(t: Translator, { baseline, rows }: Trial): TitledCell[] {
  const titled = rows.flatMap(({ name, cells }) =>
    PLACES.map((place) => ({
      title: `${t(`trial.row.${name}`)} · ${t(`trial.place.${place}`)}`,
      cell: cells[place],
    })),
  );
  return [{ title: t('trial.baseline'), cell: baseline }, ...titled];
}

/** The cells that say why they have no verdict: of those with the same cause, the first. */
export function explainedCells(t: Translator, trial: Trial): TitledCell[] {
  const all = titledCells(t, trial).filter(({ cell }) => cell.reason !== undefined);
  const causeOf = ({ cell }: TitledCell): string | undefined => cell.reason?.split('\n')[0];
  return all.filter((one) => all.find((other) => causeOf(other) === causeOf(one)) === one);
}
