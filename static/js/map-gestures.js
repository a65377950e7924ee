// Dragging, pinching, the wheel and the keys, as calls on a map.

const TAP_SLOP = 8;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1 };

export function listen(element, map) {
  const fingers = new Map();
  let start;
  let isTap = false;

  const pixelOf = (event) => {
    const { left, top } = map.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const grip = () => {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    start = pixelOf(event);
    fingers.set(event.pointerId, start);
    isTap = fingers.size === 1;
  });
  element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const now = pixelOf(event);
    if (isTap && Math.hypot(now.x - start.x, now.y - start.y) < TAP_SLOP) return;
    isTap = false;
    const before = grip();
    fingers.set(event.pointerId, now);
    const after = grip();
    map.moveBy(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) map.zoomBy(Math.log2(after.spread / before.spread), after);
  });
  element.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && isTap) map.onChoose(map.positionAt(start), false);
  });
  element.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));

  // Until the map has been touched, the wheel belongs to the page. A trackpad's pinch holds Ctrl.
  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && document.activeElement !== element) return;
    event.preventDefault();
    const steps = Math.min(Math.abs(event.deltaY) / 100, 0.5);
    map.zoomBy(-Math.sign(event.deltaY) * steps, pixelOf(event));
  }, { passive: false });

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = event.shiftKey ? 4 : 32;
    if (event.key in ARROWS) map.moveBy(...ARROWS[event.key].map((way) => way * step));
    else if (event.key in ZOOM_KEYS) map.zoomBy(ZOOM_KEYS[event.key]);
    else if (event.key === "Enter" || event.key === " ") map.onChoose({ ...map.centre }, true);
    else return;
    event.preventDefault();
  });
}
