import { clsx } from 'clsx';
import { QRCodeSVG } from 'qrcode.react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import type { PresenterView } from '@/lib/features/rooms/views';
import { usePresenting } from './presenting';

/** People need about this long to get their phones out. */
const PATIENCE_MS = 45_000;

/** A laptop may be on several networks: the chosen address, else the one that this page came by, else the first. */
export function useJoinAddress(): string {
  const { list, address } = usePresenting();
  const known = list?.addresses ?? [];
  return [address, location.origin].find((one) => one && known.includes(one)) ?? known[0] ?? location.origin;
}

/** The address as people type it. It breaks only before its path, if it can. */
export function TypedAddress(): ReactNode {
  return (
    <span data-address>
      {useJoinAddress().replace(/^http:\/\//, '')}
      <wbr />
      /join
    </span>
  );
}

/** For those who come late, on a slide with no room for the QR code. */
export function WayIn({ view, withAddress }: { view: PresenterView; withAddress: boolean }): ReactNode {
  return (
    <p className="whitespace-nowrap text-[22px]">
      {withAddress && (
        <span className="mr-4 text-muted">
          <TypedAddress />
        </span>
      )}
      <span className="font-mono font-semibold">{view.code}</span>
    </p>
  );
}

export function JoinCard({ view, large = false }: { view: PresenterView; large?: boolean }): ReactNode {
  const t = useTranslations('room');
  const address = useJoinAddress();
  const link = `${address}/join#${view.code}`;
  return (
    <Card className={clsx('flex shrink-0 items-center', large ? 'gap-12 p-8' : 'gap-3 p-2')}>
      <QRCodeSVG
        value={link}
        title={t('qr', { link })}
        size={large ? 380 : 172}
        marginSize={2}
        className="shrink-0 rounded-control"
      />
      <div className="min-w-0">
        <p className={clsx('text-muted', large ? 'text-[28px]' : 'text-[20px]/[24px]')}>
          {t(view.admitting ? 'code' : 'closed')}
        </p>
        <p
          data-code
          className={clsx('font-bold font-mono', large ? 'text-[128px]/[150px]' : 'text-[56px]/[66px]')}
        >
          {view.code}
        </p>
        <p
          className={clsx(
            'font-medium [overflow-wrap:anywhere]',
            large ? 'text-[36px]/[44px]' : 'text-[18px]/[22px]',
          )}
        >
          <TypedAddress />
        </p>
      </div>
    </Card>
  );
}

export function JoinSlide({ view }: { view: PresenterView }): ReactNode {
  const t = useTranslations('room');
  const localOnly = usePresenting().list?.addresses.length === 0;
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  const trouble = view.seats.length === 0 && (localOnly ? 'localOnly' : waited && 'nobody');
  return (
    <div className="flex flex-1 flex-col justify-between">
      <JoinCard view={view} large />
      {trouble ? (
        <p role="status">
          <strong className="font-semibold">{t(`${trouble}.title`)}</strong> {t(`${trouble}.text`)}
        </p>
      ) : (
        <p className="text-[28px] text-muted">{t('item.join.text')}</p>
      )}
    </div>
  );
}
