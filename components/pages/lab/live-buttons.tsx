import { ChevronDown, CirclePause, Hourglass, Zap } from 'lucide-react';
import { type ComponentProps, memo, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { FAULT_GROUPS, faultDetails, groupOf } from '@/components/panels/faults/fault-kinds';
import { obstacleText } from '@/components/panels/faults/obstacles';
import { useServer } from '@/components/state/connection';
import { LAB_SLOT } from '@/components/state/lab';
import { isUnderWay } from '@/components/state/run';
import { commandRun } from '@/components/state/runs';
import { Button } from '@/components/ui/button';
import { Popover } from '@/components/ui/popover';
import { Tooltip } from '@/components/ui/tooltip';
import { isOwnClient } from '@/lib/core/events/types';
import { needsBank, obstacleTo } from '@/lib/core/faults/obstacles';
import { type LiveFault, liveFaults } from './live-faults';
import type { ControlsProps } from './sidebar';

interface Offer extends LiveFault {
  usable: boolean;
  /** Why it cannot fire, or else what it does. */
  explanation: string;
}

function press({ usable, fault }: Offer): void {
  if (usable) commandRun(LAB_SLOT, { type: 'press', fault });
}

interface AllFaultsProps {
  offers: Offer[];
  waiting: boolean;
  idle: string;
}

function AllFaults({ offers, waiting, idle }: AllFaultsProps): ReactNode {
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
      {FAULT_GROUPS.map((group) => (
        <section key={group} className="md:first:col-span-2 md:first:columns-2 md:first:gap-2">
          <h3 className="px-2 py-1 font-semibold text-label text-muted [column-span:all]">
            {t(`group.${group}`)}
          </h3>
          {offers
            .filter(({ fault }) => groupOf(fault) === group)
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
                {t(`button.${offer.name}`)}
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

type ArmingButtonProps = ComponentProps<typeof Button> & { armed: boolean; about: string };

/** Once pressed, it is armed until its moment comes. */
function ArmingButton({ armed, about, icon, ...button }: ArmingButtonProps): ReactNode {
  const t = useTranslations('faults.live');
  return (
    <Tooltip text={armed ? t('armed') : about}>
      <Button
        icon={armed ? Hourglass : icon}
        data-armed={armed || undefined}
        className="data-armed:border-ink data-armed:bg-ink data-armed:text-card"
        {...button}
      />
    </Tooltip>
  );
}

export const LiveButtons = memo(function LiveButtons({ scenario, run, prompted }: ControlsProps): ReactNode {
  const t = useTranslations();
  const server = useServer();
  const ranOn = isUnderWay(run) ? run?.view?.environment.cluster : undefined;
  const cluster = server.clusters.find(({ kind }) => kind === ranOn) ?? server.cluster;
  const sending = run?.phase === 'running' && server.phase === 'connected';
  const own = isOwnClient(run?.view?.environment);
  const possible = liveFaults(scenario).filter(({ fault }) => !(own && needsBank(fault)));
  const offers = possible.map((live): Offer => {
    const obstacle = obstacleText(t, obstacleTo(live.fault, scenario, cluster));
    const details = faultDetails(live.fault);
    const about = t(`faults.kind.${live.fault.kind}.about`) + (details && ` (${details})`);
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
      {inToolbar.map((offer) => (
        <ArmingButton
          key={offer.name}
          icon={offer.icon}
          about={`${offer.explanation} ${idle}`}
          armed={armed.includes(offer.fault.kind)}
          aria-disabled={!offer.usable}
          data-prompted={offer.name === prompted || undefined}
          onClick={() => press(offer)}
        >
          {t(`faults.button.${offer.name}`)}
        </ArmingButton>
      ))}
      <ArmingButton
        icon={CirclePause}
        about={t('playback.hold.about')}
        armed={armed.includes('hold')}
        aria-disabled={!sending || Boolean(run?.hold)}
        onClick={() => commandRun(LAB_SLOT, { type: 'hold' })}
      >
        {t('playback.hold.press')}
      </ArmingButton>
      <AllFaults
        offers={offers}
        idle={idle}
        waiting={armed.some((kind) => kind !== 'hold' && !inToolbar.some(({ fault }) => fault.kind === kind))}
      />
    </fieldset>
  );
});
