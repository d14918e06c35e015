import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { GuaranteeBadge } from '@/components/panels/config/answers';
import { RemarkList } from '@/components/panels/config/remarks';
import { chooseClient } from '@/components/state/checked-config';
import { Card } from '@/components/ui/card';
import { Segmented } from '@/components/ui/segmented';
import { ROLES } from '@/lib/features/config/containers/sightings';
import { notesOf, recordTimeText } from '@/lib/features/config/describe-consumer';
import type { Judged } from '@/lib/features/config/judged';
import type { ConsumerCheck } from '@/lib/features/config/types';

const PART = 'px-3.5 py-3 short:px-3 short:py-2 sm:basis-0';
const TITLE = 'mb-1 flex min-h-5 items-center gap-1.5 font-semibold text-body';

export function ConsumerAnswers({ consumer }: { consumer: ConsumerCheck }): ReactNode {
  const t = useTranslations();
  const { reasons } = notesOf(consumer);
  if (reasons.length === 0) return null;
  return (
    <Card className="flex shrink-0 text-label max-sm:flex-col sm:divide-x">
      <section aria-label={t('check.reading.commits')} className={`${PART} grow-[4]`}>
        <h2 className={TITLE}>
          <GuaranteeBadge guarantee={consumer.guarantee} size="small" />
          {t('check.reading.commits')}
        </h2>
        <RemarkList remarks={reasons} className="text-muted" />
      </section>
      {consumer.recordTime && (
        <section aria-label={t('check.reading.time')} className={`${PART} grow-[3]`}>
          <h2 className={TITLE}>
            <Clock aria-hidden className="size-3.5 text-muted" />
            {t('check.reading.time')}
          </h2>
          <p className="text-muted">{recordTimeText(t, consumer.recordTime)}</p>
        </section>
      )}
    </Card>
  );
}

/** For a file that has both. Each shows its verdict, so that a safe one does not hide the other. */
export function RoleSwitch({ judged: { check, role, producer, consumer } }: { judged: Judged }): ReactNode {
  const t = useTranslations('check');
  if (!check || !role || !producer || !consumer) return null;
  const shown = { producer, consumer };
  const indexes = {
    producer: check.producers.indexOf(producer),
    consumer: check.consumers.indexOf(consumer),
  };
  return (
    <Segmented
      label={t('field.role')}
      value={role}
      options={ROLES}
      labelOf={(each) => (
        <>
          <GuaranteeBadge guarantee={shown[each].guarantee} size="small" />
          {t(`field.${each}`)}
          <span className="sr-only">{t(`guarantee.${shown[each].guarantee}`)}</span>
        </>
      )}
      onChange={(each) => chooseClient({ role: each, index: indexes[each] })}
      className="*:h-7!"
    />
  );
}
