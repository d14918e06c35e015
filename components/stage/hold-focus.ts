/**
 * A ref for a page's `main`. When the focused control goes with its slide or row, the focus moves to the nearest
 * element around it with a tabindex of -1 that is left, and does not start again at the top of the page.
 */
export function holdFocus(main: HTMLElement): () => void {
  let focused: HTMLElement | undefined;
  let holder: HTMLElement | null | undefined;
  const note = ({ target }: FocusEvent): void => {
    focused = target as HTMLElement;
    holder = focused.parentElement?.closest<HTMLElement>('[tabindex="-1"]');
  };
  const observer = new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    (holder?.isConnected ? holder : main).focus({ preventScroll: true });
  });
  main.addEventListener('focusin', note);
  observer.observe(main, { childList: true, subtree: true });
  return () => {
    main.removeEventListener('focusin', note);
    observer.disconnect();
  };
}
