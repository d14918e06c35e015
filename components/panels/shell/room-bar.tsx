'use client';

import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { useSeat } from '@/components/state/seat';

/** On every other page, a seat keeps its way back to the room, and follows the presenter's call. */
export function RoomBar(): ReactNode {
  const t = useTranslations('room');
  const router = useRouter();
  const { view } = useSeat();
  const presenting = usePathname() === '/workshop';
  useEffect(() => {
    if (presenting) return;
    return useSeat.subscribe(({ view: now }, { view: before }) => {
      if (now && before && now.recalls > before.recalls) router.push('/join');
    });
  }, [router, presenting]);
  if (!view || presenting) return null;
  return (
    <p className="flex shrink-0 items-center justify-between gap-3 bg-ink px-5 py-1.5 text-card">
      <Link href="/join" prefetch={false} className="flex items-center gap-1.5 font-semibold outline-card">
        <ArrowLeft aria-hidden className="size-4" />
        {t('backToRoom')}
      </Link>
      {t('bar', { code: view.code, seat: view.seat })}
    </p>
  );
}
