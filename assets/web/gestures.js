// Taps, pans and pinches on a canvas.

/** @import { TablePoint } from "./wire" */

/** A finger that strays less than this has tapped. */
const TAP_PX = 8;
const WHEEL_PX_TO_DOUBLE = 400;

/**
 * @param {HTMLElement} surface
 * @param {(from: TablePoint, to: TablePoint, zoom: number) => void} move What was at `from` is now at `to`, `zoom` times as large.
 * @param {(at: TablePoint) => void} [tap]
 */
export function watchGestures(surface, move, tap) {
  /** @type {Map<number, TablePoint>} */
  const fingers = new Map();
  let isTap = false;

  /** @param {MouseEvent} event */
  const placeOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  const grip = () => {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  };

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, placeOf(event));
    isTap = fingers.size === 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || (isTap && Math.hypot(event.offsetX - last.x, event.offsetY - last.y) < TAP_PX)) return;
    isTap = false;
    const before = grip();
    fingers.set(event.pointerId, placeOf(event));
    const after = grip();
    move(before, after, after.span / before.span);
  });
  surface.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && isTap) tap?.(placeOf(event));
  });
  surface.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  surface.addEventListener("wheel", (event) => move(placeOf(event), placeOf(event), 2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE)), {
    passive: true,
  });
}
