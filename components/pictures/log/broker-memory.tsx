import { clsx } from 'clsx';
import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { focusOf, nameOf, type PictureProps } from '@/components/pictures/marks/picture';
import { CardHeading } from '@/components/ui/card';
import { OUTCOMES } from '@/components/ui/outcome';
import { type ProducerMemory, producerMemory, type RememberedBatch } from '@/lib/core/view/producer-memory';
import type { Translator } from '@/lib/i18n';

const COLUMNS = 'grid grid-cols-[1fr_1.15fr_0.8fr_12px] items-center gap-1 px-2';

export function BrokerMemory({ view, selected }: PictureProps): ReactNode {
  const t = useTranslations();
  const memory = view && producerMemory(view, focusOf(view, selected));
  const several = memory && view.scenario.topic.partitions > 1;
  return (
    <div data-picture="memory" className="flex size-full min-h-0 flex-col">
      <CardHeading
        title={t('log.memory.title')}
        note={several && t('log.partition.input', { partition: memory.partition })}
      />
      {memory ? (
        <Batches memory={memory} />
      ) : view?.requests.attempts.length ? (
        <div className="flex min-h-0 flex-1 flex-col justify-center gap-1 overflow-hidden rounded-control bg-sunken px-3 text-label">
          <p className="flex items-center gap-1.5 font-semibold">
            <EyeOff aria-hidden className="size-3.5 shrink-0" />
            {t('log.memory.none')}
          </p>
          <p className="text-muted">{t('log.memory.whyNone')}</p>
        </div>
      ) : (
        <p className="flex min-h-0 flex-1 items-center overflow-hidden rounded-control bg-sunken px-3 text-label text-muted">
          {t('log.memory.empty')}
        </p>
      )}
    </div>
  );
}

function Batches({ memory }: { memory: ProducerMemory }): ReactNode {
  const t = useTranslations();
  const { producerId, epoch, batches } = memory;
  const matched = batches.findLast(({ matchedBy }) => matchedBy);
  const caption = captionOf(t, memory, matched);
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto text-fact">
      <p className="text-label text-muted">{t('charts.producer', { id: String(producerId), epoch })}</p>
      <div className={clsx(COLUMNS, 'text-muted')}>
        <span>{t('log.memory.sequence')}</span>
        <span>{t('log.memory.message')}</span>
        <span>{t('log.offset')}</span>
      </div>
      <ol className="grid max-h-32 min-h-20 flex-1 grid-rows-5 gap-px">
        {batches.map((entry) => (
          <BatchRow key={entry.batch.offset} {...entry} />
        ))}
      </ol>
      <p
        title={caption}
        className={clsx(
          'mt-0.5 shrink-0 truncate',
          matched ? `font-semibold ${OUTCOMES[outcomeOf(matched)].text}` : 'text-muted',
        )}
      >
        {caption}
      </p>
    </div>
  );
}

/** A match loses messages if the batch that was dropped held others. */
function outcomeOf({ batch, matchedBy }: RememberedBatch): 'deduplicated' | 'lost' {
  return matchedBy?.batch.messages[0] === batch.messages[0] ? 'deduplicated' : 'lost';
}

function BatchRow(entry: RememberedBatch): ReactNode {
  const { batch, matchedBy } = entry;
  const { sequence, messages, offset } = batch;
  const { Icon, box } = OUTCOMES[outcomeOf(entry)];
  return (
    <li
      data-matched={matchedBy ? true : undefined}
      className={clsx(
        COLUMNS,
        'whitespace-nowrap rounded-[4px] font-mono leading-none',
        matchedBy ? `font-bold ${box}` : 'border border-transparent bg-sunken',
      )}
    >
      <span className="truncate">
        {messages.length > 1 ? `${sequence}–${sequence + messages.length - 1}` : sequence}
      </span>
      <span className="truncate">{nameOf(messages)}</span>
      <span>{offset}</span>
      {matchedBy && <Icon aria-hidden className="size-3" strokeWidth={2.5} />}
    </li>
  );
}

function captionOf(t: Translator, { asFoundBy }: ProducerMemory, matched?: RememberedBatch): string {
  if (matched?.matchedBy) {
    const { messages } = matched.matchedBy.batch;
    const values = { name: nameOf(messages), other: nameOf(matched.batch.messages) };
    return t(outcomeOf(matched) === 'deduplicated' ? 'log.memory.matched' : 'log.memory.mistaken', values);
  }
  return asFoundBy ? t('log.memory.after', { name: nameOf(asFoundBy.batch.messages) }) : t('log.memory.now');
}
