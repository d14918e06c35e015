import { useEffect, useEffectEvent } from 'react';

/** Listens for as long as the component is shown. With `capture` it hears of an event before its target does. */
export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
  capture = false,
): void {
  const listen = useEffectEvent(listener);
  useEffect(() => {
    window.addEventListener(name, listen, capture);
    return () => window.removeEventListener(name, listen, capture);
  }, [name, capture]);
}
