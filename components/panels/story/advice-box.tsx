import { type ReactNode, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import type { RunView } from '@/lib/core/view/run-view';
import { adviceFor } from '@/lib/explain/wording/advice';

/** Cause and advice for a message of a user's service. It is long, so it scrolls with the story. */
export function AdviceBox({ view, message }: { view: RunView; message: number }): ReactNode {
  const t = useTranslations();
  const advice = useMemo(() => adviceFor(t, view, message), [t, view, message]);
  if (!advice) return null;
  return (
    <section className="wrap-anywhere mt-2 space-y-1 rounded-control bg-sunken px-2 py-2 text-label">
      <p>{advice.why}</p>
      {advice.paragraphs.length > 0 && (
        <h3 className="pt-1 font-semibold text-body">{t('service.adviceTitle')}</h3>
      )}
      {advice.paragraphs.map((text) => (
        <p key={text} className="text-muted">
          {text}
        </p>
      ))}
    </section>
  );
}
