import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './globals.css';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/panels/shell/providers';
import { THEME_SCRIPT } from '@/components/state/theme-script';
import { LOCALES, translatorFor } from '@/lib/i18n';

export const metadata: Metadata = { title: 'acklab', description: translatorFor('en')('common.question') };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script>{THEME_SCRIPT}</script>
      </head>
      <body>
        <noscript>
          {LOCALES.map((locale) => (
            <p key={locale} lang={locale} className="p-4">
              {translatorFor(locale)('common.needsScript')}
            </p>
          ))}
        </noscript>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
