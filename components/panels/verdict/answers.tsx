import clsx from 'clsx';
import { Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { OUTCOMES, OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import type { Verdict } from '@/lib/core/judge/types';
import { type ListOf, VERDICT_LISTS, type VerdictPart } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';

export const VERDICT_PARTS = Object.keys(VERDICT_LISTS) as VerdictPart[];

/** A service's input is written by acklab, so the first answer is no merit of the service's. */
export function partName(t: Translator, part: VerdictPart, view: RunView | undefined): string {
  return t(
    part === 'log' && view?.judge.ownClient?.service?.input ? 'serviceRun.inputPart' : `verdict.part.${part}`,
  );
}

interface AnswerItem {
  outcome: OutcomeKind;
  text: string;
  messages: number[];
}

/** One of a verdict's three answers, which are never summed up as "exactly-once". Null if it was not tested. */
export function useAnswer(verdict: Verdict, part: VerdictPart): AnswerItem[] | null {
  const t = useTranslations('verdict');
  const format = useFormatter();
  const lists: Partial<Record<ListOf<VerdictPart>, number[]>> | null = verdict[part];
  if (!lists) return null;
  const found = VERDICT_LISTS[part].flatMap((outcome) => {
    const messages = lists[outcome] ?? [];
    const text = `${format.number(messages.length)} ${t(`counter.${outcome}`)}`;
    return messages.length > 0 ? { outcome, text, messages } : [];
  });
  return found.length > 0 ? found : [{ outcome: 'stored', text: t('once'), messages: [] }];
}

function Answer({ verdict, part }: { verdict: Verdict; part: VerdictPart }): ReactNode {
  const t = useTranslations('verdict');
  const items = useAnswer(verdict, part);
  if (!items) {
    return (
      <span data-answer={part} className="flex items-center gap-1.5 text-muted">
        <Minus aria-hidden className="size-3.5" />
        {t('untested')}
      </span>
    );
  }
  return (
    <span data-answer={part} className="flex flex-wrap gap-x-2.5 gap-y-0.5 font-semibold">
      {items.map(({ outcome, text }) => (
        <span
          key={outcome}
          className={clsx('flex items-center gap-1.5 whitespace-nowrap', OUTCOMES[outcome].text)}
        >
          <OutcomeBadge outcome={outcome} />
          {text}
        </span>
      ))}
    </span>
  );
}

const LAYOUTS = {
  bar: [
    'flex py-1.5 text-label @max-xl:flex-col @max-xl:gap-1.5 @xl:divide-x [&_dd]:flex [&_dd]:min-h-[18px] [&_dt]:mb-0.5 [&_dt]:text-fact',
    'px-3 not-first:shrink-0',
  ],
  table: ['mt-2 grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-label', 'contents'],
  line: ['flex shrink-0 flex-wrap gap-x-7 gap-y-1 text-body stage:min-h-5 stage:[zoom:1.4]', 'flex gap-2'],
};

/** A `line` leaves out what was not tested, and keeps its room while there is no verdict. */
export function Answers({
  verdict,
  layout,
  view,
}: {
  verdict?: Verdict;
  layout: keyof typeof LAYOUTS;
  view?: RunView;
}): ReactNode {
  const t = useTranslations();
  const [list, item] = LAYOUTS[layout];
  return (
    <dl className={list}>
      {verdict &&
        VERDICT_PARTS.filter((part) => layout !== 'line' || verdict[part]).map((part) => (
          <div key={part} className={item}>
            <dt className="text-muted">{partName(t, part, view)}</dt>
            <dd>
              <Answer verdict={verdict} part={part} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
