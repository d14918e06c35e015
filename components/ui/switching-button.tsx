import type { ComponentProps, ReactNode } from 'react';
import { useLayoutEffect, useRef, useState } from 'react';
import { Button } from './button';

/** About as long as it takes to notice a change. */
const REST_MS = 500;

/** A button that does one thing and later another. If that changes under the pointer, it takes no click for a moment. */
export function SwitchingButton({
  meaning,
  ...button
}: ComponentProps<typeof Button> & { meaning: string }): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  const meant = useRef(meaning);
  const [isResting, setResting] = useState(false);
  useLayoutEffect(() => {
    if (meant.current === meaning) return;
    meant.current = meaning;
    setResting(ref.current?.matches(':hover') === true);
    const timer = setTimeout(() => setResting(false), REST_MS);
    return () => clearTimeout(timer);
  }, [meaning]);
  return <Button {...button} ref={ref} aria-disabled={isResting || button['aria-disabled']} />;
}
