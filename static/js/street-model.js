// The twin of driving/engine/street.py, senses.py and policies.py. It uses whole numbers only, so
// the server's replay is exact; a browser test holds the two together, step by step.

const floor = (dividend, divisor) => Math.floor(dividend / divisor);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const axis = (heading) => [1000 - floor(heading * heading, 20), 10 * heading - floor(heading * heading * heading + 3000, 6000)];

export const directions = (code) => [((code + 1) % 3) - 1, ((floor(code, 3) + 1) % 3) - 1];
export const walkOf = (along, across) => ((along + 3) % 3) + 3 * ((across + 3) % 3);

const FIELDS = ["x", "y", "heading", "speed", "action", "walker_x", "walker_y", "walk", "tick"];
export const written = (state) => FIELDS.map((name) => state[name]).join(" ");

function walkerFromCar(state) {
  const [cosine, sine] = axis(state.heading);
  const [along, across] = [state.walker_x - state.x, state.walker_y - state.y];
  return [floor(along * cosine + across * sine, 1000), floor(across * cosine - along * sine, 1000)];
}

function touching(street, state) {
  const [ahead, aside] = walkerFromCar(state);
  return (
    Math.abs(ahead) < floor(street.CAR_LENGTH, 2) + street.WALKER_RADIUS &&
    Math.abs(aside) < floor(street.CAR_WIDTH, 2) + street.WALKER_RADIUS
  );
}

function step(street, state, action, walk) {
  const [pedal, wheel] = directions(action);
  let speed = clamp(state.speed + (pedal > 0) * street.ACCELERATION - (pedal < 0) * street.BRAKING, 0, street.MAX_SPEED);
  const turn = clamp(floor(speed * street.MAX_TURN, street.FULL_TURN_SPEED), 0, street.MAX_TURN);
  const heading = clamp(state.heading + wheel * turn, -street.MAX_HEADING, street.MAX_HEADING);
  const [cosine, sine] = axis(heading);
  const x = state.x + floor(speed * cosine + 5000, 10000);
  const freeY = state.y + floor(speed * sine + 5000, 10000);
  const y = clamp(freeY, floor(street.CAR_WIDTH, 2), street.ROAD_WIDTH - floor(street.CAR_WIDTH, 2));
  if (y !== freeY) speed = Math.min(speed, street.KERB_SPEED);

  const [along, across] = directions(walk);
  const stride = along && across ? street.DIAGONAL_STRIDE : street.STRIDE;
  const verge = street.PAVEMENT_WIDTH - street.WALKER_RADIUS;
  const stayed = { ...state, x, y, heading, speed, action, walk, tick: state.tick + 1 };
  const moved = {
    ...stayed,
    walker_x: clamp(state.walker_x + along * stride, street.ZEBRA_X - street.WALKER_RANGE, street.ZEBRA_X + street.WALKER_RANGE),
    walker_y: clamp(state.walker_y + across * stride, -verge, street.ROAD_WIDTH + verge),
  };
  return touching(street, moved) ? stayed : moved;
}

function sense(street, state) {
  const [ahead, aside] = walkerFromCar(state);
  const [along, across] = directions(state.walk);
  return [
    floor(state.x - 2000, 4),
    (state.y - 350) * 2,
    state.heading * 12,
    floor((state.speed - 300) * 3, 2),
    state.walker_x - street.ZEBRA_X,
    state.walker_y - 350,
    along * 128,
    across * 256,
    clamp(state.walker_x - state.x, -400, 1200) - 600,
    clamp(aside, -400, 400),
    clamp(ahead, -300, 500),
    floor(clamp(state.walker_y - state.y, -300, 300) * 3, 2),
    (state.tick - 100) * 4,
  ];
}

function act({ scale, layers }, senses) {
  const through = ({ weights, biases }, signal) =>
    weights.map((row, output) => row.reduce((sum, weight, input) => sum + weight * signal[input], biases[output]));
  let signal = senses;
  for (const layer of layers.slice(0, -1)) signal = through(layer, signal).map((sum) => Math.max(floor(sum, scale), 0));
  const scores = through(layers.at(-1), signal);
  return scores.indexOf(Math.max(...scores));
}

/** One tick on: the policy drives, and the pedestrian makes this walk. */
export function advance({ street, policy }, state, walk) {
  const chooses = state.tick % street.TICKS_PER_CHOICE === 0;
  return step(street, state, chooses ? act(policy, sense(street, state)) : state.action, walk);
}

export function isOver({ street }, state) {
  return touching(street, state) || state.x >= street.GOAL_X || state.tick >= street.MAX_TICKS;
}
