import { ChevronDown, Hourglass, Zap } from 'lucide-react';
import { type ComponentProps, memo, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { FAULT_GROUPS } from '@/components/panels/faults/fault-kinds';
import { useServer } from '@/components/state/connection';
import { LAB_SLOT } from '@/components/state/lab';
import { isUnderWay } from '@/components/state/run';
import { commandRun } from '@/components/state/runs';
import { Button } from '@/components/ui/button';
import { Popover } from '@/components/ui/popover';
import { Tooltip } from '@/components/ui/tooltip';
import { isOwnClient } from '@/lib/core/events/types';
import { type Offer, offersFor } from './live-offers';
import type { ControlsProps } from './sidebar';

/** A group of more takes two columns. */
const MOST_IN_COLUMN = 6;

function press({ usable, command }: Offer): void {
  if (usable) commandRun(LAB_SLOT, command);
}

function AllFaults({ offers, waiting }: { offers: Offer[]; waiting: boolean }): ReactNode {
  const t = useTranslations('faults');
  const [open, setOpen] = useState(false);
  const idle = offers.find((offer) => offer.idle)?.idle;
  const groups = FAULT_GROUPS.map((group) => ({
    group,
    own: offers.filter((offer) => offer.group === group),
  }));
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
      className="flex w-[1256px] flex-wrap gap-2 p-2! max-md:flex-col"
    >
      {groups.map(
        ({ group, own }) =>
          own.length > 0 && (
            <section
              key={group}
              className={own.length > MOST_IN_COLUMN ? 'gap-2 md:flex-2 md:columns-2' : 'md:flex-1'}
            >
              <h3 className="px-2 py-1 font-semibold text-label text-muted [column-span:all]">
                {t(`group.${group}`)}
              </h3>
              {own.map((offer) => (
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
                  {offer.label}
                  <span className="wrap-anywhere block font-normal text-fact text-muted">
                    {offer.explanation}
                  </span>
                </button>
              ))}
            </section>
          ),
      )}
      {idle && <p className="w-full border-t px-2 pt-2 font-medium text-label">{idle}</p>}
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
  const own = run?.view && isOwnClient(run.view.environment) ? run.view : undefined;
  const offers = offersFor(t, scenario, server.phase === 'connected' ? run : undefined, cluster, own);
  const armed = run?.armed ?? [];
  const inToolbar = offers.filter(({ icon }) => icon);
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
          about={[offer.explanation, offer.idle].join(' ')}
          armed={armed.includes(offer.kind)}
          aria-disabled={!offer.usable}
          data-prompted={offer.name === prompted || undefined}
          onClick={() => press(offer)}
        >
          {offer.label}
        </ArmingButton>
      ))}
      <AllFaults
        offers={offers}
        waiting={armed.some((kind) => !inToolbar.some((offer) => offer.kind === kind))}
      />
    </fieldset>
  );
});
