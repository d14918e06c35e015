import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useTranslations } from 'use-intl';
import { errorText } from '@/components/panels/shell/server-notice';
import { useServer } from '@/components/state/connection';
import { browserKey, joinRoom } from '@/components/state/seat';
import type { RequestError } from '@/components/state/socket';
import { Button } from '@/components/ui/button';
import { Problem } from '@/components/ui/fields';
import { codeAsTyped } from '@/lib/features/rooms/code';

interface JoinFormProps {
  linked?: string;
  onJoined?(): void;
  children?: ReactNode;
}

/** A code that came by link, as from the QR code, is sent without a click. */
export function JoinForm({ linked = '', onJoined, children }: JoinFormProps): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const connected = useServer().phase === 'connected';
  const [code, setCode] = useState(linked);
  const [refusal, setRefusal] = useState<RequestError>();
  const join = async (wanted: string): Promise<void> => {
    const error = await joinRoom(wanted);
    setRefusal(error);
    if (error) return;
    if (onJoined) onJoined();
    else router.push('/join');
  };
  // Before any join, so that two tabs that open together have agreed on it.
  useEffect(() => void browserKey(), []);
  const joinLinked = useEffectEvent(() => void join(linked));
  useEffect(() => {
    if (linked && connected) joinLinked();
  }, [linked, connected]);
  return (
    <form
      className="mx-auto flex w-full max-w-sm flex-col gap-3 px-5 py-12"
      onSubmit={(event) => {
        event.preventDefault();
        void join(code);
      }}
    >
      <h1 className="font-semibold text-verdict tracking-tight">{t('room.join.title')}</h1>
      <label className="flex flex-col gap-1 text-heading text-muted">
        {t('room.code')}
        <input
          value={code}
          onChange={({ target }) => setCode(target.value)}
          maxLength={20}
          autoCapitalize="characters"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          className="h-16 w-full rounded-card border border-strong bg-card text-center font-bold font-mono text-[34px] text-ink uppercase tracking-widest"
        />
      </label>
      <Button type="submit" size="large" variant="primary" disabled={!connected || !codeAsTyped(code)}>
        {connected ? t('room.join.action') : t('common.connection.connecting')}
      </Button>
      {refusal && <Problem>{errorText(t, refusal)}</Problem>}
      {children}
    </form>
  );
}
