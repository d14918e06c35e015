import type { Page } from '@playwright/test';

/** Runs in the page. A record that is wholly scrolled out of the log's sight is no label; half a record is. */
function inspect(selector: string): { seen: number; faults: string[] } {
  const faults: string[] = [];
  const labels: { text: string; node: Node; box: DOMRect }[] = [];
  const frames = (element: Element) => {
    const found = [{ left: 0, right: document.documentElement.clientWidth, top: -1e9, bottom: 1e9 }];
    for (let at = element; at !== document.body; at = at.parentElement) {
      const box = at.getBoundingClientRect();
      const { overflowX, overflowY } = getComputedStyle(at);
      const isFrame = at.matches('[data-stage] [data-slide], [data-stage] button, [data-picture]');
      if (isFrame || (overflowX !== 'visible' && overflowY !== 'visible')) found.push(box);
      if (at.matches(selector)) break;
    }
    return found;
  };
  const isScrolledAway = (element: Element, box: DOMRect) => {
    const row = element.closest('[data-records]');
    if (!row) return false;
    const head = row.previousElementSibling.getBoundingClientRect();
    return box.right <= head.right || box.left >= row.closest('section').getBoundingClientRect().right;
  };
  const nodes = new Set<Node>();
  for (const root of document.querySelectorAll(selector)) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) nodes.add(walker.currentNode);
  }
  for (const node of nodes) {
    const element = node.parentElement;
    const text = node.textContent.trim();
    if (!text || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (element.getBoundingClientRect().width <= 1) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      // A line's box is higher than its letters.
      const box = new DOMRect(line.x + 1, line.y + 0.22 * line.height, line.width - 2, 0.6 * line.height);
      if (box.width <= 0 || isScrolledAway(element, box)) continue;
      const isCut = frames(element).some(
        ({ left, right, top, bottom }) =>
          box.left < left || box.right > right || box.top < top || box.bottom > bottom,
      );
      if (isCut) faults.push(`"${text}" is clipped`);
      for (const other of labels) {
        const { left, right, top, bottom } = other.box;
        if (
          other.node !== node &&
          box.left < right &&
          left < box.right &&
          box.top < bottom &&
          top < box.bottom
        )
          faults.push(`"${text}" overlaps "${other.text}"`);
      }
      labels.push({ text, node, box });
    }
  }
  return { seen: labels.length, faults: [...new Set(faults)] };
}

/** Pictures measure their box and draw again, so it waits until two frames in a row have changed nothing. */
function settled(): Promise<void> {
  return new Promise((resolve) => {
    let quiet = 0;
    const observer = new MutationObserver(() => {
      quiet = 0;
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    const look = () => {
      if (++quiet <= 2) return void requestAnimationFrame(look);
      observer.disconnect();
      resolve();
    };
    requestAnimationFrame(look);
  });
}

/** The texts within `selector` that are clipped or that overlap another. It throws if there is no text at all. */
export async function unreadable(page: Page, selector: string): Promise<string[]> {
  const { seen, faults } = await page.evaluate<ReturnType<typeof inspect>>(
    `document.fonts.ready.then(${settled}).then(() => (${inspect})(${JSON.stringify(selector)}))`,
  );
  if (seen === 0) throw new Error(`${selector} holds no text.`);
  return faults;
}
