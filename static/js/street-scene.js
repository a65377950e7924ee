// Moves the car and the pedestrian in the picture that the server drew.

const upright = matchMedia("(orientation: portrait) and (max-width: 40rem)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** A direction on the screen, as one along and across the road. */
export const onStreet = (right, down) => (upright.matches ? [-down, right] : [right, down]);

/** Returns `draw(from, to, share)`. A pose is a row of a stored track: metres and degrees. */
export function sceneIn(frame) {
  const [svg, world, car, walker] = ["scene", "world", "car", "walker"].map((name) => frame.querySelector(`[data-${name}]`));
  const feet = walker.querySelectorAll("[data-foot]");
  const [left, top, length, width] = svg.getAttribute("viewBox").split(" ").map(Number);
  function turn() {
    frame.classList.toggle("street--upright", upright.matches);
    svg.setAttribute("viewBox", (upright.matches ? [top, -length, width, length] : [left, top, length, width]).join(" "));
    world.setAttribute("transform", `rotate(${upright.matches ? -90 : 0})`);
  }
  upright.addEventListener("change", turn);
  turn();

  let facing = 90;
  return (from, to, share) => {
    const [x, y, heading, speed, walkerX, walkerY] = from.map((value, place) => value + (to[place] - value) * share);
    car.setAttribute("transform", `translate(${100 * x} ${100 * y}) rotate(${heading})`);
    car.classList.toggle("is-braking", to[3] < from[3] || speed === 0);
    const [along, across] = [to[4] - from[4], to[5] - from[5]];
    if (along || across) facing = (Math.atan2(across, along) * 180) / Math.PI;
    walker.setAttribute("transform", `translate(${100 * walkerX} ${100 * walkerY}) rotate(${facing})`);
    const swing = (along || across) && !calm.matches ? 20 * Math.sin(5 * (along ? walkerX : walkerY)) : 0;
    feet.forEach((foot, side) => foot.setAttribute("cx", side ? swing : -swing));
  };
}
