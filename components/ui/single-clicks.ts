import { useWindowEvent } from './use-window-event';

const CONTROLS = 'button, a[href], label, summary, input[type=checkbox], input[type=radio], [role=button]';
const DOUBLE_CLICK_MS = 500;
/** A finger is less exact than a mouse. */
const NEAR_PX = 16;

/** The last click that a control took. */
let taken: MouseEvent | undefined;
let isTouch = false;

function followsTaken({ timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!taken || timeStamp - taken.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(clientX - taken.clientX, clientY - taken.clientY) < NEAR_PX;
}

/** `detail` counts clicks by the system's own measure, but not every browser counts taps. */
function isSecond(event: MouseEvent): boolean {
  if (!taken || event.detail === 0) return false;
  return event.detail === 2 || ((event.detail > 2 || isTouch) && followsTaken(event));
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPointerDown(event: PointerEvent): void {
  isTouch = event.pointerType === 'touch';
  // It carries no count, and would close a popover that the first click has made smaller.
  if (followsTaken(event)) event.stopPropagation();
}

function onClick(event: MouseEvent): void {
  // A label passes its click on to its control.
  if (event.detail === 0 || (event.timeStamp === taken?.timeStamp && event.detail === taken.detail)) return;
  if (isSecond(event)) swallow(event);
  else taken = (event.target as Element).closest(CONTROLS) ? event : undefined;
}

/**
 * The second click of a double click does nothing, whatever lies under the pointer by then, and nor does an
 * Enter that is held down. A double click on text still selects it.
 */
export function useSingleClicks(): void {
  useWindowEvent('pointerdown', onPointerDown, true);
  useWindowEvent('mousedown', (event) => isSecond(event) && swallow(event), true);
  useWindowEvent('click', onClick, true);
  useWindowEvent(
    'keydown',
    (event) =>
      event.repeat && event.key === 'Enter' && (event.target as Element).closest(CONTROLS) && swallow(event),
    true,
  );
}
