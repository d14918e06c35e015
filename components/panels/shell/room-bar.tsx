'use client';

import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SandboxChallenge } from '@/components/panels/lessons/sandbox-challenge';
import { useRecall, useSeat } from '@/components/state/seat';

/** On every other page, a seat keeps its way back to the room, and follows the presenter's call. */
export function RoomBar(): ReactNode {
  const t = useTranslations('room');
  const router = useRouter();
  const inLab = usePathname() === '/';
  const { view, course, leading } = useSeat();
  useRecall(() => router.push('/join'));
  if (!view || leading) return null;
  const item = course?.agenda[view.position.item];
  return (
    <>
      <p className="flex shrink-0 items-center justify-between gap-3 bg-ink px-5 py-1.5 text-card">
        <Link href="/join" prefetch={false} className="flex items-center gap-1.5 font-semibold outline-card">
          <ArrowLeft aria-hidden className="size-4" />
          {t('backToRoom')}
        </Link>
        {t('bar', { code: view.code, seat: view.seat })}
      </p>
      {inLab && item?.kind === 'challenge' && <SandboxChallenge id={item.id} />}
    </>
  );
}
