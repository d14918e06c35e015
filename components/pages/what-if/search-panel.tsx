import { Download, Search as SearchIcon, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { FaultChips } from '@/components/panels/faults/fault-list';
import { OpenInLab } from '@/components/panels/matrix/open-in-lab';
import { clusterName } from '@/components/panels/shell/cluster-switch';
import { useServer } from '@/components/state/connection';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import { Problem, Select } from '@/components/ui/fields';
import { OutcomeBadge } from '@/components/ui/outcome';
import { SwitchingButton } from '@/components/ui/switching-button';
import { writeScenario } from '@/lib/core/scenario/write';
import { kindOf } from '@/lib/explain/diagnosis/diagnose';
import { causeText, findingTitle } from '@/lib/explain/wording/causes';
import { defaultBudget, type Exploration } from '@/lib/features/explore/explore';
import type { Counterexample } from '@/lib/features/explore/shrink';
import {
  coverageTexts,
  fileNameOf,
  gapTexts,
  timingText,
  titledScenario,
} from '@/lib/features/explore/wording';
import type { Row } from '@/lib/features/matrix/rows';
import { rowName } from '@/lib/features/matrix/wording';
import { cancelSearch, type Search, startSearch, useSearch } from './search';

function Found({ found }: { found: Counterexample }): ReactNode {
  const t = useTranslations();
  const { finding, scenario, judged } = found;
  return (
    <li data-found={kindOf(finding)} className="flex flex-col gap-1.5 border-t px-4 py-3">
      <div className="flex gap-2">
        <OutcomeBadge outcome={finding.list} />
        <h3 className="font-semibold">
          {findingTitle(t, finding)}
          <span className="block font-normal text-label text-muted">
            {t('search.size', { faults: scenario.faults.length, messages: scenario.application.messages })}
          </span>
        </h3>
      </div>
      <FaultChips faults={scenario.faults} />
      <p className="text-label text-muted">
        {causeText(t, finding.cause)} <strong>{timingText(t, found)}</strong>
      </p>
      <div className="flex flex-wrap gap-1.5">
        <OpenInLab size="small" judged={judged}>
          {t('whatIf.search.open')}
        </OpenInLab>
        <Button
          size="small"
          icon={Download}
          onClick={() => download(fileNameOf(found), writeScenario(titledScenario(t, found)))}
        >
          {t('whatIf.search.save')}
        </Button>
      </div>
    </li>
  );
}

function Listed({ title, lines }: { title: string; lines: string[] }): ReactNode {
  return (
    <li className="border-t px-4 py-3 last:pb-0">
      <h3 className="font-semibold">{title}</h3>
      <ul className="mt-1 list-disc pl-4 text-label text-muted">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </li>
  );
}

function Results({ search, exploration }: { search: Search; exploration: Exploration }): ReactNode {
  const t = useTranslations();
  const { tried, planned, unfired, shrinking, counterexamples } = exploration;
  const running = search.phase === 'running';
  const done = search.phase === 'done';
  return (
    <>
      <div data-search={search.phase} className="text-label">
        {running && (
          <progress
            aria-label={t('whatIf.panel.search')}
            value={tried}
            max={planned}
            className="mb-1.5 block h-1 w-full overflow-hidden rounded-full bg-sunken [&::-moz-progress-bar]:bg-ink [&::-webkit-progress-bar]:bg-sunken [&::-webkit-progress-value]:bg-ink"
          />
        )}
        <p role="status" aria-busy={running}>
          <strong className="font-semibold">{rowName(t, search.row)}:</strong>{' '}
          {t('search.tried', { tried, planned })} ({clusterName(t, search.cluster)},{' '}
          {t(`search.clock.${exploration.clock}`)}). {unfired > 0 && t('search.unfired', { count: unfired })}{' '}
          {running && shrinking > 0 && t('whatIf.search.shrinking', { count: shrinking })}
          {search.phase === 'cancelled' && t('whatIf.search.cancelled')}
          {done && tried > 0 && counterexamples.length === 0 && t('search.none')}
        </p>
      </div>
      <ul className="-mx-4">
        {counterexamples.map((found) => (
          <Found key={kindOf(found.finding)} found={found} />
        ))}
        {!running && <Listed title={t('search.covered.title')} lines={coverageTexts(t, exploration)} />}
        {done && <Listed title={t('search.notCovered')} lines={gapTexts(t, exploration)} />}
      </ul>
    </>
  );
}

export function SearchPanel({ rows, suggested }: { rows: Row[]; suggested: Row | undefined }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const search = useSearch();
  const [chosen, setChosen] = useState<Row>();
  const row = [chosen, suggested, rows[0]].find((candidate) => candidate && rows.includes(candidate));
  const running = search?.phase === 'running';
  const start = (): void => row && cluster && startSearch(row, cluster);
  return (
    <>
      <div>
        <h2 className="font-semibold text-heading">{t('whatIf.search.title')}</h2>
        <p className="text-label text-muted">
          {t('whatIf.search.about')}{' '}
          {cluster && row && t('search.budget', { ...defaultBudget(cluster, row.scenario.client) })}
        </p>
      </div>
      <div className="flex gap-1.5">
        <Select
          aria-label={t('whatIf.search.of')}
          className="flex-1"
          value={row && rows.indexOf(row)}
          options={rows.map((offered, index) => [index, rowName(t, offered)])}
          onChange={(_, index) => setChosen(rows[index])}
        />
        <SwitchingButton
          meaning={running ? 'cancel' : 'start'}
          size="small"
          variant="primary"
          icon={running ? Square : SearchIcon}
          aria-disabled={!running && !mayRun}
          onClick={running ? cancelSearch : start}
        >
          {t(running ? 'whatIf.cancel' : 'whatIf.search.start')}
        </SwitchingButton>
      </div>
      {search?.phase === 'failed' && <Problem>{search.error || t('lab.error.disconnected')}</Problem>}
      {search?.exploration && <Results search={search} exploration={search.exploration} />}
    </>
  );
}
