import { Check, CircleAlert, Info, ListChecks } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { clusterName } from '@/components/panels/shell/cluster-switch';
import { askForClients } from '@/components/state/clients';
import { clusterFor, useServer } from '@/components/state/connection';
import { runnerOn } from '@/components/state/runner';
import { Button } from '@/components/ui/button';
import type { ClusterOffer } from '@/lib/contract/socket';
import type { AgendaItem, Course } from '@/lib/features/lessons/agenda';
import { itemKey } from '@/lib/features/lessons/position';
import { rehearse, type Snag, type Venue } from '@/lib/features/lessons/self-check';
import { useAgendaTitle } from './item-texts';
import { TypedAddress } from './join-card';
import { usePresenting } from './presenting';

interface Checked {
  item: AgendaItem;
  /** By step. */
  snags: Snag[][];
}

interface Rehearsal {
  course: Course;
  cluster: ClusterOffer;
}

const runnable = ({ agenda }: Course): AgendaItem[] =>
  agenda.filter(({ kind }) => kind === 'lesson' || kind === 'challenge');
const isBlocked = ({ snags }: Checked): boolean => snags.flat().some(({ blocks }) => blocks);

function Item({ title, ...checked }: Checked & { title: string }): ReactNode {
  const t = useTranslations();
  const { item, snags } = checked;
  const state = isBlocked(checked) ? 'blocked' : snags.flat().length > 0 ? 'noted' : 'ready';
  const Icon = { blocked: CircleAlert, noted: Info, ready: Check }[state];
  const lines = snags.flatMap((ofStep, index) =>
    ofStep.map(({ text }) =>
      item.kind === 'lesson' ? `${t('room.selfCheck.step', { step: index + 1 })} ${text(t)}` : text(t),
    ),
  );
  return (
    <li data-check={state} className="flex gap-2 data-[check=blocked]:text-lost">
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0">
        <p className="font-medium">{title}</p>
        {lines.map((line) => (
          <p key={line} className="text-label text-muted">
            {line}
          </p>
        ))}
      </div>
    </li>
  );
}

function Findings({ course, cluster }: Rehearsal): ReactNode {
  const t = useTranslations();
  const titleOf = useAgendaTitle(course);
  const reachable = usePresenting().list?.addresses.length !== 0;
  const [checked, setChecked] = useState<Checked[]>([]);
  useEffect(() => {
    const leaving = new AbortController();
    const run: Venue['run'] = (scenario, by) =>
      runnerOn(by === 'seat' ? 'embedded' : clusterFor(scenario))(scenario, leaving.signal);
    void (async () => {
      const clients = await askForClients();
      for (const item of runnable(course)) {
        const snags = await rehearse(course, item, { cluster, clients, run });
        if (leaving.signal.aborted) return;
        setChecked((before) => [...before, { item, snags }]);
      }
    })();
    return () => leaving.abort();
  }, [course, cluster]);
  const count = runnable(course).length;
  const blocked = checked.filter(isBlocked).length;
  const summary = (): string => {
    if (checked.length < count) return t('room.selfCheck.running', { done: checked.length, count });
    if (count === 0) return t('room.selfCheck.nothing');
    if (blocked > 0) return t('room.selfCheck.blocked', { count: blocked });
    return t('room.selfCheck.ready', { runs: checked.flatMap(({ snags }) => snags).length });
  };
  return (
    <>
      <p role="status">
        <strong className="font-semibold">{summary()}</strong>{' '}
        <span className="text-muted">{clusterName(t, cluster)}</span>
      </p>
      <ul className="flex flex-col gap-1">
        {checked.map((one) => (
          <Item key={itemKey(one.item)} title={titleOf(one.item)} {...one} />
        ))}
      </ul>
      <p className="text-label text-muted">
        {reachable
          ? t.rich('room.selfCheck.network', { address: () => <TypedAddress /> })
          : t('room.localOnly.title')}
      </p>
    </>
  );
}

/** The trainer's rehearsal. Its findings go when the agenda's lessons or the cluster change. */
export function SelfCheck({ course }: { course: Course }): ReactNode {
  const t = useTranslations('room.selfCheck');
  const { cluster, mayRun } = useServer();
  const [asked, ask] = useState<Rehearsal & { subject: string; turn: number }>();
  const subject = [cluster?.kind, ...runnable(course).map(itemKey)].join();
  if (asked && asked.subject !== subject) ask(undefined);
  return (
    <div data-self-check className="flex flex-col gap-2">
      <p className="text-muted">{t('text')}</p>
      <Button
        icon={ListChecks}
        className="self-start"
        aria-disabled={!mayRun}
        onClick={() => cluster && ask({ course, cluster, subject, turn: (asked?.turn ?? 0) + 1 })}
      >
        {t('run')}
      </Button>
      {asked && <Findings key={asked.turn} course={asked.course} cluster={asked.cluster} />}
    </div>
  );
}
