import { Download, History, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { type Entry, type Listed, listRuns, loadRun, removeRun } from '@/components/state/history';
import { reporting } from '@/components/state/lab-news';
import { Button, IconButton } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import { OutcomeBadge } from '@/components/ui/outcome';
import { ToolPopover } from '@/components/ui/popover';
import { offerUndo } from '@/components/ui/undo';
import { historyJson, type PastRun } from '@/lib/features/keep/open';
import { show } from './opening';

async function exportHistory(listed: Listed[]): Promise<void> {
  const runs: PastRun[] = [];
  for (const { id, entry } of listed)
    if (entry) runs.push({ savedAt: entry.savedAt, view: await loadRun(id) });
  download('acklab-history.json', historyJson(runs));
}

function Row({ entry, onOpen, onRemove }: { entry: Entry; onOpen(): void; onRemove(): void }): ReactNode {
  const t = useTranslations();
  const when = new Date(entry.savedAt).toLocaleString(useLocale(), {
    dateStyle: 'medium',
    timeStyle: 'medium',
  });
  const { title, preset, sent, faults, findings, untested } = entry;
  const found = findings.map(({ list, count }) => `${count} ${t(`verdict.counter.${list}`)}`);
  return (
    <>
      <button
        type="button"
        onClick={onOpen}
        className="flex min-w-0 flex-1 items-center gap-2.5 rounded-control px-2 py-1.5 text-left -outline-offset-2 hover:bg-sunken"
      >
        <OutcomeBadge outcome={findings[0]?.list ?? (untested ? 'undecided' : 'stored')} />
        <span className="min-w-0 flex-1">
          <span className="flex gap-1 font-medium">
            <span title={title} className="truncate">
              {title || (preset ? t(`common.preset.${preset}.name`) : t('settings.custom'))}:
            </span>{' '}
            <span className="max-w-3/4 shrink-0">
              {found.join(', ') || t(untested ? 'keep.history.untested' : 'verdict.once')}
            </span>
          </span>
          <span className="block text-fact text-muted">
            {t('keep.history.facts', { when, sent, faults })}
          </span>
        </span>
      </button>
      <IconButton icon={Trash2} label={t('keep.history.remove', { when })} onClick={onRemove} />
    </>
  );
}

export function HistoryPopover(): ReactNode {
  const t = useTranslations('keep');
  const [listed, setListed] = useState<Listed[]>();
  const list = async (): Promise<void> => setListed(await listRuns());
  const remove = async (id: string): Promise<void> => {
    const putBack = await removeRun(id);
    const undo = async (): Promise<void> => {
      await putBack();
      const all = await listRuns();
      setListed((shown) => shown && all);
    };
    offerUndo(
      (all) => all('keep.history.removed'),
      () => reporting('opened.notSaved', undo),
    );
    await list();
  };
  const open = (id: string): void => {
    setListed(undefined);
    void reporting('opened.failed', async () => show({ view: await loadRun(id) }));
  };

  return (
    <ToolPopover
      label={t('history.title')}
      icon={History}
      name={t('history.title')}
      open={listed !== undefined}
      onOpenChange={(next) => (next ? reporting('opened.failed', list) : setListed(undefined))}
      className="w-[420px]"
    >
      <div className="flex items-start justify-between gap-3">
        <div>
          <h2 className="font-semibold text-heading">{t('history.title')}</h2>
          <p className="text-label text-muted">{t(listed?.length ? 'history.about' : 'history.empty')}</p>
        </div>
        <Button
          size="small"
          icon={Download}
          disabled={!listed?.length}
          onClick={() => reporting('opened.notSaved', () => exportHistory(listed ?? []))}
        >
          {t('history.export')}
        </Button>
      </div>
      <ul className="-mx-2 mt-2 -mb-2 max-h-96 overflow-y-auto">
        {listed?.map(({ id, entry }) => (
          <li key={id} className="flex items-center">
            {entry ? (
              <Row
                entry={entry}
                onOpen={() => open(id)}
                onRemove={() => reporting('opened.notSaved', () => remove(id))}
              />
            ) : (
              <p className="px-2 py-1.5 text-muted">{t('history.unreadable')}</p>
            )}
          </li>
        ))}
      </ul>
    </ToolPopover>
  );
}
