import { ChevronDown, CirclePause, Hourglass, Zap } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { FAULT_GROUP_NAMES, FAULT_GROUPS, faultDetails } from '@/components/faults/fault-kinds';
import { obstacleTo } from '@/components/faults/obstacles';
import { useServer } from '@/components/run/connection';
import { isUnderWay, type Run } from '@/components/run/run-follower';
import { commandRun } from '@/components/run/runs';
import { Button } from '@/components/ui/button';
import { Popover } from '@/components/ui/popover';
import { Tooltip } from '@/components/ui/tooltip';
import { isOwnClient } from '@/lib/events/types';
import { needsActor } from '@/lib/scenario/rules';
import type { FaultKind, Scenario } from '@/lib/scenario/types';
import { LAB_SLOT } from './draft';
import { type LiveFault, liveFaults } from './live-faults';

interface Offer extends LiveFault {
  usable: boolean;
  /** Why it cannot fire, or else what it does. */
  explanation: string;
}

const ARMED = 'data-armed:border-ink data-armed:bg-ink data-armed:text-card';

function press({ usable, fault }: Offer): void {
  if (usable) commandRun(LAB_SLOT, { type: 'press', fault });
}

function AllFaults({
  offers,
  waiting,
  idle,
}: {
  offers: Offer[];
  waiting: boolean;
  idle: string;
}): ReactNode {
  const t = useTranslations('faults');
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button
      icon={waiting ? Hourglass : ChevronDown}
      title={waiting ? t('live.armed') : undefined}
      className="flex-row-reverse"
    >
      {t('live.more')}
    </Button>
  );
  return (
    <Popover
      label={t('live.title')}
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
      align="end"
      className="grid w-[1080px] gap-2 p-2! md:grid-cols-4"
    >
      {FAULT_GROUP_NAMES.map((group) => (
        <section key={group} className="md:first:col-span-2 md:first:columns-2 md:first:gap-2">
          <h3 className="px-2 py-1 font-semibold text-label text-muted [column-span:all]">
            {t(`group.${group}`)}
          </h3>
          {offers
            .filter(({ fault }) => (FAULT_GROUPS[group] as FaultKind[]).includes(fault.kind))
            .map((offer) => (
              <button
                key={offer.name}
                type="button"
                aria-disabled={!offer.usable}
                onClick={() => {
                  press(offer);
                  setOpen(!offer.usable);
                }}
                className="block w-full break-inside-avoid rounded-control px-2 py-1 text-left font-medium -outline-offset-2 not-aria-disabled:hover:bg-sunken aria-disabled:text-muted"
              >
                {t(`live.${offer.name}`)}
                <span className="wrap-anywhere block font-normal text-fact text-muted">
                  {offer.explanation}
                </span>
              </button>
            ))}
        </section>
      ))}
      {idle && <p className="col-span-full border-t px-2 pt-2 font-medium text-label">{idle}</p>}
    </Popover>
  );
}

function HoldButton({ usable, waiting }: { usable: boolean; waiting: boolean }): ReactNode {
  const t = useTranslations();
  return (
    <Tooltip text={t(waiting ? 'faults.live.armed' : 'playback.hold.about')}>
      <Button
        icon={waiting ? Hourglass : CirclePause}
        aria-disabled={!usable}
        data-armed={waiting || undefined}
        onClick={() => commandRun(LAB_SLOT, { type: 'hold' })}
        className={ARMED}
      >
        {t('playback.hold.press')}
      </Button>
    </Tooltip>
  );
}

export const LiveButtons = memo(function LiveButtons({
  scenario,
  run,
  prompted,
}: {
  scenario: Scenario;
  run: Run | undefined;
  prompted?: string;
}): ReactNode {
  const t = useTranslations();
  const server = useServer();
  const ranOn = isUnderWay(run) ? run?.view?.environment.cluster : undefined;
  const cluster = server.clusters.find(({ kind }) => kind === ranOn) ?? server.cluster;
  const sending = run?.phase === 'running' && server.phase === 'connected';
  const own = isOwnClient(run?.view?.environment);
  const possible = liveFaults(scenario).filter(({ fault }) => !(own && needsActor(fault)));
  const offers = possible.map((live): Offer => {
    const obstacle = obstacleTo(t, live.fault, scenario, cluster);
    const details = faultDetails(live.fault);
    const about = t(`faults.about.${live.fault.kind}`) + (details && ` (${details})`);
    return { ...live, usable: sending && !obstacle, explanation: obstacle ?? about };
  });
  const inToolbar = offers.filter(({ icon }) => icon);
  const armed = run?.armed ?? [];
  const idle = sending ? '' : t('faults.obstacle.not-running');
  return (
    <fieldset
      aria-label={t('faults.live.title')}
      className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5"
    >
      <p className="mr-1.5 @min-[1100px]:flex hidden items-center gap-1.5 font-medium text-muted">
        <Zap aria-hidden className="size-3.5" />
        {t('faults.live.title')}
      </p>
      {inToolbar.map((offer) => {
        const waiting = armed.includes(offer.fault.kind);
        return (
          <Tooltip key={offer.name} text={waiting ? t('faults.live.armed') : `${offer.explanation} ${idle}`}>
            <Button
              icon={waiting ? Hourglass : offer.icon}
              aria-disabled={!offer.usable}
              data-armed={waiting || undefined}
              data-prompted={offer.name === prompted || undefined}
              onClick={() => press(offer)}
              className={ARMED}
            >
              {t(`faults.live.${offer.name}`)}
            </Button>
          </Tooltip>
        );
      })}
      <HoldButton usable={sending && !run?.hold} waiting={armed.includes('hold')} />
      <AllFaults
        offers={offers}
        idle={idle}
        waiting={armed.some((kind) => kind !== 'hold' && !inToolbar.some(({ fault }) => fault.kind === kind))}
      />
    </fieldset>
  );
});
