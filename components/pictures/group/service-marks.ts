import { ArrowDownToLine, BookText, Repeat } from 'lucide-react';
import { cell, NEUTRAL, symbol } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import { OUTCOMES } from '@/components/ui/outcome';
import { ascending } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import type { EventLook } from './event-marks';

function ofDelivery(t: Translator, event: EventOf<'fetched'>, repeats: number[]): EventLook {
  const messages = event.messages.filter(Boolean);
  const isRepeat = repeats.length > 0;
  return {
    shape: { paint: NEUTRAL, text: nameOf(messages), Icon: isRepeat ? Repeat : ArrowDownToLine },
    title: t(isRepeat ? 'serviceRun.mark.deliveredAgain' : 'serviceRun.mark.delivered'),
    detail: isRepeat && repeats.length < messages.length ? nameOf(repeats) : undefined,
    message: repeats[0] ?? messages[0],
    routine: !isRepeat,
    minor: !isRepeat,
  };
}

function ofReading(
  t: Translator,
  event: EventOf<'ledger-read'>,
  repeats: number[],
  told?: number,
): EventLook {
  if (told !== undefined && !event.messages.includes(told)) {
    const title = t(
      event.gone.includes(told) ? 'serviceRun.mark.goneFromLedger' : 'serviceRun.mark.notInLedger',
    );
    return { shape: symbol(BookText), title, detail: `m${told}`, message: told };
  }
  if (repeats.length > 0 && (told === undefined || repeats.includes(told))) {
    const shape = cell('duplicated', nameOf(repeats));
    return {
      shape,
      title: t('serviceRun.mark.inLedgerAgain'),
      tone: 'duplicated',
      message: told ?? repeats[0],
    };
  }
  const fresh = ascending(event.messages).filter((message) => !repeats.includes(message));
  const shape = { paint: OUTCOMES.stored.svg, text: nameOf(fresh), Icon: BookText };
  return {
    shape,
    title: t('serviceRun.mark.inLedger'),
    message: told ?? fresh[0],
    minor: true,
  };
}

/** A delivery to a service of the user's, or a reading of its ledger. `told`: the message in whose story it stands. */
export function observedLook(
  view: RunView,
  t: Translator,
  event: RunEvent,
  told?: number,
): EventLook | undefined {
  if (event.type !== 'fetched' && event.type !== 'ledger-read') return undefined;
  const repeats = ascending(view.group.observed?.repeatsIn(event) ?? []);
  return event.type === 'fetched' ? ofDelivery(t, event, repeats) : ofReading(t, event, repeats, told);
}
