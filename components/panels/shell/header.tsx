'use client';

import { Moon, Sun } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { prefer, usePreferences } from '@/components/state/preferences';
import { IconButton } from '@/components/ui/button';
import { Segmented } from '@/components/ui/segmented';
import { LOCALES } from '@/lib/i18n';
import { ClusterSwitch } from './cluster-switch';
import { PageLink } from './page-link';

const PAGES = [
  { href: '/', name: 'lab' },
  { href: '/compare', name: 'compare' },
  { href: '/lessons', name: 'lessons' },
  { href: '/check', name: 'check' },
  { href: '/what-if', name: 'whatIf' },
  { href: '/present', name: 'present' },
  { href: '/workshop', name: 'workshop' },
] as const;

export function Logo(): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 26 26" className="size-[26px]">
      <rect width="26" height="26" rx="7" className="fill-ink" />
      <path
        d="M6.5 7.5 12 19l6.5-11.5M14.5 8.5l4-1 1.2 4"
        className="fill-none stroke-2 stroke-card"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}

export function PreferenceSwitches(): ReactNode {
  const t = useTranslations('common');
  const { locale, theme } = usePreferences();
  const otherTheme = theme === 'dark' ? 'light' : 'dark';
  return (
    <>
      <Segmented
        label={t('language')}
        value={locale}
        options={LOCALES}
        labelOf={(value) => value.toUpperCase()}
        onChange={(value) => prefer({ locale: value })}
      />
      <IconButton
        icon={theme === 'dark' ? Sun : Moon}
        label={t(`theme.${otherTheme}`)}
        onClick={() => prefer({ theme: otherTheme })}
      />
    </>
  );
}

export function Header(): ReactNode {
  const t = useTranslations('common');
  const path = usePathname();
  return (
    <header className="flex min-h-[52px] shrink-0 flex-wrap items-center gap-x-8 max-[1400px]:gap-x-4 max-[1100px]:gap-x-3! gap-y-1 border-b bg-card px-5 py-1.5 short:min-h-11 short:py-1">
      <p className="flex items-center gap-2 font-bold text-[17px] tracking-tight">
        <Logo />
        acklab
      </p>
      <nav aria-label={t('nav.label')} className="flex flex-wrap gap-1 lg:max-[1100px]:gap-0">
        {PAGES.map(({ href, name }) => (
          <PageLink
            key={href}
            href={href}
            aria-current={href === path ? 'page' : undefined}
            className="rounded-control px-3 max-[1400px]:px-2 lg:max-[1100px]:px-1.5 lg:max-[1100px]:text-body py-1.5 font-medium text-[14px] text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:font-semibold aria-[current]:text-ink"
          >
            {t(`nav.${name}`)}
          </PageLink>
        ))}
      </nav>
      <div className="ml-auto flex items-center gap-3 max-[1100px]:gap-2">
        <ClusterSwitch />
        <PreferenceSwitches />
      </div>
    </header>
  );
}
