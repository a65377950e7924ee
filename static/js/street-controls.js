// The arrow keys, W A S D and the round pad, as one direction on the screen.

const KEYS = {
  ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0],
  KeyW: [0, -1], KeyS: [0, 1], KeyA: [-1, 0], KeyD: [1, 0],
};
const DEAD_ZONE = 0.2; // of the pad's radius
const KNOB_TRAVEL = 30;

/** Listens until `signal` aborts. Returns a function that gives [right, down], each -1, 0 or 1. */
export function listen(pad, signal) {
  const held = new Map();
  let tapped = null; // A press shorter than a tick still makes one step.
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
  const direction = () => [0, 1].map((axis) => Math.sign([...held.values()].reduce((sum, way) => sum + way[axis], 0)));

  function hold(source, way) {
    if (way) held.set(source, way);
    else held.delete(source);
    const [right, down] = direction();
    if (way) tapped = [right, down];
    const reach = KNOB_TRAVEL / (Math.hypot(right, down) || 1);
    pad.querySelector("[data-knob]").setAttribute("transform", `translate(${right * reach} ${down * reach})`);
  }
  const letGo = () => [...held.keys()].forEach((source) => hold(source, null));

  function point(event) {
    if (!event.buttons) return;
    const box = pad.getBoundingClientRect();
    const right = (2 * (event.clientX - box.left)) / box.width - 1;
    const down = (2 * (event.clientY - box.top)) / box.height - 1;
    const length = Math.hypot(right, down);
    // Rounding gives straight on a wider slice than a diagonal, which forgives a wobbling thumb.
    hold("pad", length < DEAD_ZONE ? [0, 0] : [Math.round(right / length), Math.round(down / length)]);
  }

  on(window, "keydown", (event) => {
    if (!KEYS[event.code] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    hold(event.code, KEYS[event.code]);
  });
  on(window, "keyup", (event) => hold(event.code, null));
  on(window, "blur", letGo);
  on(pad, "pointerdown", (event) => {
    pad.setPointerCapture(event.pointerId);
    point(event);
  });
  on(pad, "pointermove", point);
  for (const type of ["pointerup", "pointercancel"]) on(pad, type, () => hold("pad", null));
  on(pad, "contextmenu", (event) => event.preventDefault());
  signal.addEventListener("abort", letGo);

  return () => {
    const way = held.size ? direction() : (tapped ?? [0, 0]);
    tapped = null;
    return way;
  };
}
