import { KeyRound, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import type { RequestError } from '@/components/state/socket';
import { Notice } from '@/components/ui/notice';
import type { Translator } from '@/lib/i18n';

/** The server's own words follow where they add the cause. They are English, like Kafka's. */
export function errorText(t: Translator, { code, message }: RequestError): string {
  const selfExplaining = code === 'cancelled' || code === 'not-found' || code === 'disconnected';
  return selfExplaining ? t(`lab.error.${code}`) : `${t(`lab.error.${code}`)} ${message}`;
}

/** Says why nothing can be run, if that is so. */
export function ServerNotice(): ReactNode {
  const t = useTranslations('lab');
  const { phase, needsSecret } = useServer();
  if (phase !== 'lost' && !needsSecret) return null;
  const cause = phase === 'lost' ? 'disconnected' : 'secret';
  return (
    <Notice icon={phase === 'lost' ? Unplug : KeyRound} title={t(`${cause}.title`)}>
      {t(`${cause}.text`)}
    </Notice>
  );
}
