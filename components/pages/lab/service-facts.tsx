import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { PLAN_CHIP, PlanLine } from '@/components/panels/faults/fault-list';
import { groupSumText } from '@/components/panels/trial/baseline-facts';
import type { EventOf } from '@/lib/core/events/types';
import type { OwnClientFacts } from '@/lib/core/judge/own-client';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { range } from '@/lib/range';

const MOST_LISTED = 12;

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="space-y-1.5 border-t pt-3">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </section>
  );
}

function Pairs({ title, pairs }: { title: string; pairs: [name: string, value: string][] }): ReactNode {
  if (pairs.length === 0) return null;
  return (
    <Part title={title}>
      <dl className="space-y-1 text-label">
        {pairs.map(([name, value]) => (
          <div key={name} className="flex justify-between gap-3">
            <dt className="shrink-0 text-muted">{name}</dt>
            <dd className="wrap-anywhere text-right font-medium font-mono">{value}</dd>
          </div>
        ))}
      </dl>
    </Part>
  );
}

function FiredFaults({ view }: { view: RunView }): ReactNode {
  const t = useTranslations();
  const { faults } = view.scenario;
  if (faults.length === 0) return null;
  return (
    <Part title={t('faults.plan')}>
      {faults.map((fault, index) => {
        const count = view.timeline.firings.filter((fired) => fired.fault === index).length;
        return (
          <div key={index}>
            <p className={`${PLAN_CHIP} py-1 pl-2`}>
              <PlanLine entry={fault} />
            </p>
            {count === 0 && view.settled && (
              <p className="text-label text-muted">{t('report.fired', { count })}</p>
            )}
          </div>
        );
      })}
    </Part>
  );
}

/** The signals that faults sent it, and how it ended if that was not by the last of them. */
function fateOf(t: Translator, { timeline }: RunView, { instance }: EventOf<'instance-started'>): string {
  const isOwn = (event: { instance: number }): boolean => event.instance === instance;
  const sent = timeline.surroundings('instance-signalled').filter(isOwn);
  const closing = sent.find(({ signal, message }) => signal === 'SIGTERM' && message === undefined);
  const signals: string[] = sent.filter((one) => one !== closing).map(({ signal }) => signal);
  const ended = timeline.surroundings('instance-ended').find(isOwn);
  if (closing || !ended)
    return [...signals, t(closing ? 'serviceRun.toTheEnd' : 'serviceRun.running')].join(', ');
  const end = ended.signal ?? t('serviceRun.exit', { status: String(ended.status) });
  return (end === signals.at(-1) ? signals : [...signals, end]).join(', ');
}

/** Of the messages that the verdict names, or else of the first. Nothing where they are the numbers themselves. */
function idPairs(view: RunView, facts: OwnClientFacts): [string, string][] {
  const affected = view.affectedMessages();
  const messages = affected.length > 0 ? affected : range(1, view.timeline.newestMessage);
  return messages.slice(0, MOST_LISTED).flatMap((message): [string, string][] => {
    const id = facts.idOf(message);
    return id === undefined || id === String(message) ? [] : [[`m${message}`, id]];
  });
}

/** What acklab did to a service of the user's, and what it saw of it. */
export function ServiceFacts({ view, facts }: { view: RunView; facts: OwnClientFacts }): ReactNode {
  const t = useTranslations();
  const topics = new Map<string, Set<string>>();
  for (const { topic, name } of facts.partitions.filter(Boolean)) {
    const role = t(`serviceRun.role.${topic === 'input' && !facts.service?.input ? 'judged' : topic}`);
    topics.set(role, (topics.get(role) ?? new Set()).add(name.replace(/-\d+$/, '')));
  }
  return (
    <>
      <FiredFaults view={view} />
      <Pairs
        title={t('serviceRun.instances')}
        pairs={view.timeline
          .surroundings('instance-started')
          .slice(-MOST_LISTED)
          .map((started) => [
            t('serviceRun.instance', { instance: started.instance }),
            fateOf(t, view, started),
          ])}
      />
      <Pairs
        title={t('serviceRun.topics')}
        pairs={[...topics].map(([role, names]) => [role, [...names].join(', ')])}
      />
      {facts.groups.map((sum) => (
        <p key={`${sum.group} ${sum.topic}`} className="wrap-anywhere text-label text-muted">
          {groupSumText(t, sum)}
        </p>
      ))}
      <Pairs title={t('serviceRun.ids')} pairs={idPairs(view, facts)} />
    </>
  );
}
