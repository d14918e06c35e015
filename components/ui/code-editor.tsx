import { clsx } from 'clsx';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { EditorOptions, MountedEditor } from './code-mirror';
import { Problem } from './fields';

/** An editor with line numbers and undo, which takes the focus. Its library is loaded when the first one opens. */
export function CodeEditor({ className, ...options }: EditorOptions & { className?: string }): ReactNode {
  const t = useTranslations('check.edit');
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<MountedEditor>(null);
  const [hasFailed, setFailed] = useState(false);
  const latest = useEffectEvent(() => options);
  useEffect(() => {
    let isWanted = true;
    import('./code-mirror').then(
      ({ mountEditor }) => {
        if (isWanted && box.current) editor.current = mountEditor(box.current, latest);
      },
      () => setFailed(true),
    );
    return () => {
      isWanted = false;
      editor.current?.destroy();
    };
  }, []);
  useLayoutEffect(() => editor.current?.show(options.value), [options.value]);
  if (hasFailed) return <Problem>{t('notLoaded')}</Problem>;
  return (
    <div
      ref={box}
      className={clsx(
        'overflow-hidden rounded-control border border-strong bg-card font-mono -outline-offset-1 outline-ink focus-within:outline-2',
        className,
      )}
    />
  );
}
