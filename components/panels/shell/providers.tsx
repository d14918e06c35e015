'use client';

import { Tooltip } from 'radix-ui';
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { IntlProvider } from 'use-intl';
import { connect } from '@/components/state/connection';
import { usePreferences } from '@/components/state/preferences';
import { rejoinRuns } from '@/components/state/runs';
import { useKeptFocus } from '@/components/ui/keep-focus';
import { useSingleClicks } from '@/components/ui/single-clicks';
import { UndoBar } from '@/components/ui/undo';
import { useWindowEvent } from '@/components/ui/use-window-event';
import { messagesFor } from '@/lib/i18n';

function Preferred({ children }: { children: ReactNode }): ReactNode {
  const { locale, theme } = usePreferences();
  useLayoutEffect(() => {
    document.documentElement.lang = locale;
    document.documentElement.dataset.theme = theme;
  }, [locale, theme]);
  return (
    <IntlProvider locale={locale} messages={messagesFor(locale)}>
      <Tooltip.Provider delayDuration={350}>{children}</Tooltip.Provider>
      <UndoBar />
    </IntlProvider>
  );
}

/** Pages are drawn in the browser only: language and settings live there, and a prerendered page would flash. */
export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [inBrowser, setInBrowser] = useState(false);
  useEffect(() => {
    // After the effects of the router, which must hear of a change to the address bar.
    queueMicrotask(() => {
      connect();
      rejoinRuns();
      setInBrowser(true);
    });
  }, []);
  useWindowEvent('hashchange', connect);
  useSingleClicks();
  useKeptFocus();
  return inBrowser && <Preferred>{children}</Preferred>;
}
