import { clsx } from 'clsx';
import { CircleHelp, Clock, Database, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import { Badge, OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import { ANSWER_PARTS, answerText, durabilityTexts, outageText } from '@/lib/features/config/describe';
import type {
  Answers,
  ConsumerGuarantee,
  Guarantee,
  Outage,
  ProducerCheck,
} from '@/lib/features/config/types';
import { IN_THE_LOG } from '@/lib/features/present/way';

/** What each answer leaves possible. */
const RISKS: Record<Answers['log' | 'output' | 'effect'], OutcomeKind[]> = {
  ...IN_THE_LOG,
  once: ['stored'],
  onceWithOffsets: [],
  repeats: ['duplicated'],
  skipsOrRepeats: ['lost', 'duplicated'],
  depends: [],
};

/** The gravest thing that can happen in the log, if the file gives an answer. */
export function riskOf(producer: ProducerCheck | undefined): OutcomeKind | undefined {
  return producer?.answers ? RISKS[producer.answers.log][0] : undefined;
}

export const CONSUMER_RISKS: Partial<Record<ConsumerGuarantee, OutcomeKind>> = {
  'can-lose': 'lost',
  'at-least-once': 'duplicated',
  transactional: 'deduplicated',
};

export function GuaranteeBadge({
  guarantee,
  size = 'medium',
}: {
  guarantee: Guarantee | ConsumerGuarantee;
  size?: 'small' | 'medium';
}): ReactNode {
  if (guarantee === 'refused' || guarantee === 'unknown')
    return <Badge icon={guarantee === 'refused' ? Hand : CircleHelp} size={size} />;
  const [risk = 'lost'] =
    RISKS[guarantee === 'at-most-once' || guarantee === 'can-lose' ? 'unconfirmed' : guarantee];
  return <OutcomeBadge outcome={risk} size={size} />;
}

/** What the topic's settings and an outage mean for the first answer. */
export function Conditions({
  answers,
  outage,
  className,
}: {
  answers: Answers;
  outage: Outage | null;
  className?: string;
}): ReactNode {
  const t = useTranslations();
  return (
    <div className={clsx('grid grid-cols-[auto_1fr] gap-x-2 gap-y-1 text-label text-muted', className)}>
      <Database aria-hidden className="mt-px size-3.5" />
      <div>
        {durabilityTexts(t, answers).map((text) => (
          <p key={text}>{text}</p>
        ))}
      </div>
      <Clock aria-hidden className="mt-px size-3.5" />
      <p>
        <b className="font-semibold text-ink">{t('check.outage.question')}.</b> {outageText(t, outage)}
      </p>
    </div>
  );
}

export function ThreeAnswers({ answers, outage }: { answers: Answers; outage: Outage | null }): ReactNode {
  const t = useTranslations();
  return (
    <Card className="shrink-0 text-label">
      <div className="flex max-sm:flex-col sm:divide-x">
        {ANSWER_PARTS.map((part) => (
          <section
            key={part}
            aria-label={t(`check.part.${part}`)}
            // The longest answer gets the most room, so that all end on about the same line.
            style={{ flexGrow: answerText(t, answers, part).length }}
            className="px-3.5 py-3 short:px-3 short:py-2 sm:basis-0"
          >
            <h2 className="mb-1 flex min-h-5 items-center gap-1.5 font-semibold text-body @[632px]:whitespace-nowrap">
              {RISKS[answers[part]].map((outcome) => (
                <OutcomeBadge key={outcome} outcome={outcome} />
              ))}
              {t(`check.part.${part}`)}
            </h2>
            <p className="text-muted">{answerText(t, answers, part)}</p>
          </section>
        ))}
      </div>
      <Conditions answers={answers} outage={outage} className="border-t px-3.5 py-2.5 short:hidden" />
    </Card>
  );
}
