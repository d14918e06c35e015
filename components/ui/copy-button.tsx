import { Check, Clipboard } from 'lucide-react';
import { type ReactNode, type RefObject, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button';

interface CopyButtonProps {
  text: string;
  shownIn: RefObject<HTMLElement | null>;
}

/** Over plain http a browser withholds the clipboard. The text in `shownIn` is then selected for the keyboard. */
export function CopyButton({ text, shownIn }: CopyButtonProps): ReactNode {
  const t = useTranslations('keep');
  const [done, setDone] = useState<{ text: string; how: 'copied' | 'copyByHand' }>();
  const how = done?.text === text ? done.how : 'copy';
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setDone({ text, how: 'copied' });
    } catch {
      const element = shownIn.current;
      if (element instanceof HTMLInputElement) element.select();
      else if (element) getSelection()?.selectAllChildren(element);
      setDone({ text, how: 'copyByHand' });
    }
  };
  return (
    <Button size="small" icon={how === 'copied' ? Check : Clipboard} aria-live="polite" onClick={copy}>
      {t(how)}
    </Button>
  );
}
