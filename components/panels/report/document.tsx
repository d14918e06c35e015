import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { IntlProvider } from 'use-intl';
import type { Environment } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import { subjectOf } from '@/lib/explain/wording/subject';
import { type Locale, messagesFor, translatorFor } from '@/lib/i18n';
import { REPORT_CSS } from './styles';

/** The file may travel by mail, so it forbids itself every script and every load. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

interface DocumentOptions {
  locale: Locale;
  /** What kind of paper this is, such as "Delivery report". */
  title: string;
  /** Rules beyond the report's own. Never a user's text. */
  css?: string;
  /** Of the run that it is about, if it is about one. */
  environment?: Environment;
  /** The runs that it is about. Where their date is known, it bears that one. */
  views?: RunView[];
}

/** One HTML file for A4 that needs nothing else. `content` may use `useTranslations` and the SVG pictures. */
export function renderDocument(
  content: ReactNode,
  { locale, title, css = '', environment, views = [] }: DocumentOptions,
): string {
  const today = new Intl.DateTimeFormat(locale, { dateStyle: 'long' });
  const t = translatorFor(locale);
  const ranAt = views
    .flatMap(({ judgedAt }) => judgedAt ?? [])
    .sort()
    .at(-1);
  const date = today.format(ranAt ? new Date(ranAt) : new Date());
  const page = (
    <html lang={locale}>
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`acklab: ${title}`}</title>
        <style>{REPORT_CSS + css}</style>
      </head>
      <body>
        <main>
          <header>
            <b>acklab</b>
            {title}
            <time>{t(ranAt ? 'report.ranAt' : 'report.savedAt', { date })}</time>
          </header>
          <IntlProvider
            locale={locale}
            messages={messagesFor(locale, subjectOf(environment))}
            timeZone={today.resolvedOptions().timeZone}
          >
            {content}
          </IntlProvider>
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToStaticMarkup(page)}\n`;
}
