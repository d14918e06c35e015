import { clsx } from 'clsx';
import { type LucideIcon, Repeat, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { nameOf } from '@/components/pictures/marks/picture';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import { isAlive } from '@/lib/core/view/group/members';
import type { Progress } from '@/lib/core/view/group/progress';
import type { Stake } from '@/lib/core/view/group/stakes';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';

interface StakeLine {
  text: string;
  messages: number[];
  tone: OutcomeKind;
  Icon: LucideIcon;
}

/** The graver first. `will` is for a partition whose owner is gone already. */
export function stakeLines(
  t: Translator,
  view: RunView,
  { wouldBeLost, wouldRepeat }: Stake,
  mood: 'would' | 'will' = 'would',
): StakeLine[] {
  const isIgnored = view.scenario.consumer?.deduplicate;
  const lines: StakeLine[] = [
    {
      text: t('group.table.wouldBeLost', { count: wouldBeLost.length }),
      messages: wouldBeLost,
      tone: 'lost',
      Icon: TriangleAlert,
    },
    {
      text: t(`group.table.${mood}${isIgnored ? 'BeIgnored' : 'Repeat'}`, { count: wouldRepeat.length }),
      messages: wouldRepeat,
      tone: isIgnored ? 'deduplicated' : 'duplicated',
      Icon: Repeat,
    },
  ];
  return lines.filter(({ messages }) => messages.length > 0);
}

interface StakeTextProps {
  view: RunView;
  progress: Progress;
  /** Else there is room for one line, and two stakes share it. */
  isRoomy: boolean;
  isBrief: boolean;
}

export function StakeText({ view, progress, isRoomy, isBrief }: StakeTextProps): ReactNode {
  const t = useTranslations();
  const hasOwner = isAlive(progress.owner);
  const lines = stakeLines(t, view, view.group.stakes.in(progress), hasOwner ? 'would' : 'will');
  const isWorded = !isBrief && (isRoomy || lines.length < 2);
  return (
    <span className={clsx('flex', isRoomy ? 'flex-col items-end pt-[3px]' : 'justify-end gap-1.5')}>
      {lines.length === 0 && (
        <span className="text-muted">{hasOwner && isWorded ? t('group.table.safe') : '–'}</span>
      )}
      {lines.map(({ text, messages, tone, Icon }) => (
        <span
          key={tone}
          data-stake={tone}
          title={`${text}: ${nameOf(messages)}`}
          className={clsx('flex items-center gap-0.5 font-semibold', OUTCOMES[tone].text)}
        >
          {!isWorded && <Icon role="img" aria-label={text} className="size-3 shrink-0" />}
          {isWorded ? text : messages.length}
        </span>
      ))}
    </span>
  );
}
