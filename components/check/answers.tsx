import { clsx } from 'clsx';
import { Clock, Database } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import { OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import { ANSWER_PARTS, answerText, durabilityTexts, outageText } from '@/lib/config/describe';
import type { Answers, Outage } from '@/lib/config/types';

/** What each answer leaves possible. */
export const RISKS: Record<Answers['log' | 'output' | 'effect'], OutcomeKind[]> = {
  unconfirmed: ['lost'],
  noRetries: ['failed'],
  'no-guarantee': ['lost', 'duplicated'],
  'at-least-once': ['duplicated'],
  idempotent: ['deduplicated'],
  transactional: ['deduplicated'],
  once: ['stored'],
  onceWithOffsets: [],
  repeats: ['duplicated'],
  skipsOrRepeats: ['lost', 'duplicated'],
  depends: [],
};

/** What the topic's settings and an outage mean for the first answer. */
export function Conditions({
  answers,
  outage,
  className,
}: {
  answers: Answers;
  outage: Outage;
  className: string;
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

export function ThreeAnswers({ answers, outage }: { answers: Answers; outage: Outage }): ReactNode {
  const t = useTranslations();
  return (
    <Card className="shrink-0 text-label">
      <div className="grid sm:grid-cols-[8fr_10fr_9fr] sm:divide-x">
        {ANSWER_PARTS.map((part) => (
          <section
            key={part}
            aria-label={t(`check.part.${part}`)}
            className="min-w-0 px-3.5 py-3 short:px-3 short:py-2"
          >
            <h2 className="mb-1 flex min-h-5 items-center gap-1.5 font-semibold text-body">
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
