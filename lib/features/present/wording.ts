import type { Scenario } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { curesText } from '@/lib/explain/wording/cures';
import { diffText } from '@/lib/features/config/diff';
import type { Change } from '@/lib/features/config/fix-search';
import type { Row } from '@/lib/features/matrix/rows';
import { cellWords, columnName, type Grid, isBroken } from '@/lib/features/matrix/wording';
import { moneyOf, type Translator } from '@/lib/i18n';
import type { Script } from './script';
import { skipsFailed } from './way';

const MOST_DIFF_LINES = 8;
const LONGEST_DIFF_LINE = 90;

/** Such as "10 confirmed, 9 booked, 100 EUR missing". */
export function balanceText(t: Translator, { view }: JudgedRun): string {
  const { sent, failed, writtenDespiteError, aborted, ledger } = view.judge.counters();
  const confirmed = sent - failed - writtenDespiteError - aborted;
  const booked = ledger?.bookings ?? 0;
  const counts = t(view.scenario.producer.acks === 0 ? 'present.unconfirmedBalance' : 'present.balance', {
    confirmed,
    booked,
  });
  if (booked === confirmed) return counts;
  const money = moneyOf(t, Math.abs(booked - confirmed));
  return `${counts}, ${t(booked < confirmed ? 'present.missing' : 'present.surplus', { money })}`;
}

export function leaderText(t: Translator, { topic, faults }: Scenario): string {
  const message = faults[0]?.message ?? 0;
  return t(topic['replication.factor'] > 1 ? 'present.leader' : 'present.onlyReplica', { message });
}

/** What decides how many brokers hold a transfer. The file often leaves the topic's part open. */
export function replicaSettings({ producer, topic }: Scenario): string[] {
  const replicas = topic['replication.factor'];
  return [
    `acks=${producer.acks}`,
    ...(replicas === 3 ? [] : [`replication.factor=${replicas}`]),
    `min.insync.replicas=${topic['min.insync.replicas']}`,
  ];
}

/** A consumer alone that commits after its work has no fix but the unique id. */
export function rowsOf(t: Translator, { setUps, clients, hasProducer }: Script): Row[] {
  const hasFix = setUps.fixed !== setUps.configured;
  const names = hasFix ? (['configured', 'fixed', 'unique'] as const) : (['configured', 'unique'] as const);
  return names.map((name) => ({
    scenario: {
      ...setUps[name],
      title: t(hasFix || name === 'configured' ? `present.setUp.${name}` : 'present.setUp.onlyId'),
    },
    standsFor: (hasProducer ? clients.producer : clients.consumer)?.client,
  }));
}

/** The fix in the file's own dialect, cut to what a slide holds. */
export function shownDiff(fix: Change | null | undefined): { added: boolean; text: string }[] {
  const lines = fix ? diffText(fix, true) : [];
  const shown = lines.slice(0, MOST_DIFF_LINES).map(({ added, text }) => ({
    added,
    text: text.length > LONGEST_DIFF_LINE ? `${text.slice(0, LONGEST_DIFF_LINE)}…` : text,
  }));
  return lines.length > shown.length ? [...shown, { added: false, text: '…' }] : shown;
}

/** The unique id has a step of its own. */
export function fixText(t: Translator, { proof, fix }: Script): string {
  const cures = proof?.cures.filter((cure) => cure !== 'businessId');
  return cures ? curesText(t, cures) : t(fix ? 'present.fix.flush' : 'present.fix.none');
}

export function commitFixText(t: Translator, { crash }: Script): string {
  if (!crash?.fix) return t('present.commit.inCode');
  return t(crash.fix.needsCode ? 'present.commit.needsCode' : 'present.commit.settings');
}

export function crashText(t: Translator, { crash, clients, runs }: Script): string {
  const message = runs.consumer?.[0]?.faults.at(-1)?.message ?? 0;
  if (!crash) return t(clients.consumer ? 'present.crash.unjudged' : 'present.crash.standIn', { message });
  if (crash.weakness === 'readsAgain') return t('present.crash.readsAgain', { message });
  return t(crash.weakness === 'commitsQueue' ? 'present.crash.queue' : 'present.crash.commitsFirst', {
    message,
  });
}

/** Which parts of the runs are not the file's. */
export function applicationText(t: Translator, { setUps, hasProducer, crash, clients }: Script): string {
  return [
    hasProducer
      ? t('present.page.application', { onError: setUps.configured.application.onError })
      : t('present.page.labProducer'),
    hasProducer && clients.producer?.effective?.isUnflushed && t('present.page.unflushed'),
    !crash && t('present.page.labConsumer'),
    clients.consumer?.commit === 'auto-early' && t('present.page.commitsFirst'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** How the file's consumer loses without a crash, which no run of a presentation tries. */
export function consumerRisks(t: Translator, { clients: { consumer } }: Script): string[] {
  if (!consumer || /^(refused|unknown)$/.test(consumer.guarantee)) return [t('present.risk.noConsumer')];
  return [
    ...(skipsFailed(consumer) ? [t('check.effect.skipsFailed')] : []),
    ...(consumer.notes.some(({ code }) => code === 'startsAtLatest') ? [t('present.risk.latest')] : []),
  ];
}

/** What the runs still showed after the fix, and after the unique id too. */
export function remainingRisks(t: Translator, { rows, columns, cellAt }: Grid): string[] {
  const breaking = (row: Row | undefined): string[] =>
    columns.flatMap((column) => {
      const cell = row && cellAt(row, column);
      const { counted, note } = cellWords(t, cell);
      return isBroken(cell) ? `${columnName(t, column)} (${counted}, ${note})` : [];
    });
  const [afterFix, afterId] = [breaking(rows.at(-2)), breaking(rows.at(-1))];
  return [
    ...(afterFix.length > 0 ? [t('present.risk.afterFix', { faults: afterFix.join('; ') })] : []),
    afterId.length > 0
      ? t('present.risk.afterId', { faults: afterId.join('; ') })
      : t('present.risk.survived'),
  ];
}
