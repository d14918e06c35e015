import { useEffect } from 'react';

/** Gives an element the focus without making it a stop for the tab key. False if it cannot take it. */
function lendFocus(element: HTMLElement): boolean {
  if (!element.hasAttribute('tabindex')) {
    element.tabIndex = -1;
    element.toggleAttribute('data-keeps-focus', true);
    const giveBack = (): void => {
      element.removeAttribute('tabindex');
      element.removeAttribute('data-keeps-focus');
    };
    element.addEventListener('blur', giveBack, { once: true });
  }
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

/** When the focused control goes or is disabled, the nearest element around it that is left takes the focus. */
export function useKeptFocus(): void {
  useEffect(() => {
    let path: HTMLElement[] = [];
    const note = (event: FocusEvent): void => {
      path = event.composedPath().filter((node) => node instanceof HTMLElement);
    };
    const isGone = (element: HTMLElement): boolean => !element.isConnected || element.matches(':disabled');
    const rescue = (): void => {
      const [focused] = path;
      const { activeElement, body } = document;
      if (!focused || !isGone(focused) || (activeElement !== body && activeElement !== focused)) return;
      const left = path.slice(0, path.indexOf(body)).filter((element) => !isGone(element));
      path = [];
      left.some(lendFocus);
    };
    const observer = new MutationObserver(rescue);
    document.addEventListener('focusin', note);
    observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ['disabled'] });
    return () => {
      document.removeEventListener('focusin', note);
      observer.disconnect();
    };
  }, []);
}
