import type { Locator } from 'playwright';

/*
 * A consent or newsletter overlay keeps the mouse from what lies under it, and a modal dialog the keyboard too.
 * Closing one would be an answer on the user's behalf, so it is left as it is, and the element gets the events directly.
 */

const LOOK_AGAIN_MS = 1000;

/** Runs in the page. Clicks the element if the mouse cannot reach it, and says whether it did. */
function clickIfCovered(element: Element): boolean {
  if (element.matches(':disabled, [aria-disabled="true"]')) return false;
  const middle = (): { clientX: number; clientY: number } => {
    const { x, y, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  };
  const isReached = (): boolean => {
    const { clientX, clientY } = middle();
    const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(clientX, clientY);
    return hit !== null && (element.closest('a, button') ?? element).contains(hit);
  };
  if (isReached()) return false;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  if (isReached()) return false;
  const init = { ...middle(), bubbles: true, cancelable: true, composed: true, view: window, detail: 1 };
  const pointer = { ...init, pointerType: 'mouse', isPrimary: true };
  element.dispatchEvent(new PointerEvent('pointerdown', { ...pointer, buttons: 1 }));
  element.dispatchEvent(new MouseEvent('mousedown', { ...init, buttons: 1 }));
  (element as HTMLElement).focus?.();
  element.dispatchEvent(new PointerEvent('pointerup', pointer));
  element.dispatchEvent(new MouseEvent('mouseup', init));
  element.dispatchEvent(new PointerEvent('click', pointer));
  return true;
}

/** Runs in the page. Fills a field that cannot take the focus, and says whether it did. */
function fillIfInert(element: Element, value: string): boolean {
  if (!element.matches(':is(input, textarea):read-write')) return false;
  (element as HTMLElement).focus();
  if ((element.getRootNode() as Document | ShadowRoot).activeElement === element) return false;
  // Frameworks put a setter of their own on the element, and ignore an event that follows its use.
  Reflect.set(Object.getPrototypeOf(element), 'value', value, element);
  for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return true;
}

export async function clickOn(target: Locator, timeLeft: () => number): Promise<void> {
  const clickDirectly = (): Promise<boolean> => target.evaluate(clickIfCovered, undefined, { timeout: timeLeft() });
  // An overlay may come while the mouse waits for the element to be enabled or at rest, so it looks again.
  const mouseCanClick = (): Promise<boolean> =>
    target.click({ trial: true, timeout: LOOK_AGAIN_MS }).then(
      () => true,
      () => false,
    );
  const lastLookAt = performance.now() + timeLeft() - 2 * LOOK_AGAIN_MS;
  do {
    if (await clickDirectly()) return;
  } while (performance.now() < lastLookAt && !(await mouseCanClick()));
  await target.click({ timeout: timeLeft() });
}

export async function fillIn(target: Locator, value: string, timeLeft: () => number): Promise<void> {
  const isFilled = await target.evaluate(fillIfInert, value, { timeout: timeLeft() });
  if (!isFilled) await target.fill(value, { timeout: timeLeft() });
}
