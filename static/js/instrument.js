// Sliders and a drawing pad. The number boxes hold the answers: these only read and fill them.

const TOP = 100;
const clamp = (value, most = TOP) => Math.max(0, Math.min(most, value));
const read = (box) => clamp(Math.round(Number(box.value)) || 0);
const boxesIn = (parent) => [...parent.querySelectorAll("[inputmode=numeric]")];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function write(box, value) {
  const text = String(clamp(Math.round(value)));
  if (box.value === text) return;
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function addSlider(row) {
  const [box] = boxesIn(row);
  const slider = make("input", { type: "range", max: TOP, value: read(box) });
  slider.setAttribute("aria-labelledby", `${box.id}_label`);
  slider.addEventListener("input", () => write(box, slider.valueAsNumber));
  box.addEventListener("input", () => (slider.value = read(box)));
  box.after(slider);
}

function countPoints(points) {
  const boxes = boxesIn(points);
  const bar = points.querySelector(".instrument__total");
  const [words, scale] = bar.children;
  const total = () => boxes.reduce((sum, box) => sum + read(box), 0);
  function show() {
    const left = TOP - total();
    const state = left > 0 ? "under" : left < 0 ? "over" : "exact";
    bar.dataset.state = state;
    words.textContent = words.dataset[state].replace("{n}", Math.abs(left));
    scale.hidden = left === 0 || left === TOP;
  }
  scale.addEventListener("click", () => {
    // Largest remainders keep the proportions as nearly as whole numbers can.
    const shares = boxes.map((box) => (TOP * read(box)) / total());
    const spare = TOP - shares.reduce((sum, share) => sum + Math.floor(share), 0);
    const lucky = [...shares.keys()].sort((a, b) => (shares[b] % 1) - (shares[a] % 1)).slice(0, spare);
    boxes.forEach((box, place) => write(box, Math.floor(shares[place]) + lucky.includes(place)));
    points.closest(".instrument").querySelector("[value=next]").focus();
  });
  points.addEventListener("input", show);
  show();
  bar.hidden = false;
}

function labelLevels(axis, names) {
  const every = Math.ceil(names.length / 14);
  const labels = names.map((name, level) => make("span", { textContent: level % every ? "" : name }));
  for (const label of labels) axis.appendChild(make("div")).append(label);
  function fit() {
    axis.classList.remove("curve__levels--upright");
    const room = (every * axis.clientWidth) / names.length - 2;
    axis.classList.toggle("curve__levels--upright", labels.some((label) => label.offsetWidth > room));
  }
  addEventListener("resize", fit);
  fit();
}

function addPad(curve) {
  const part = (name) => curve.querySelector(`.curve__${name}`);
  const boxes = boxesIn(curve);
  const last = boxes.length - 1;
  const names = boxes.map((box) => box.labels[0].textContent);
  const handles = names.map((name, level) => {
    const handle = make("div", { className: "curve__point", tabIndex: level ? -1 : 0 });
    const aria = { label: name, orientation: "vertical", valuemin: 0, valuemax: TOP };
    handle.setAttribute("role", "slider");
    for (const [key, value] of Object.entries(aria)) handle.setAttribute(`aria-${key}`, value);
    return part("plot").appendChild(handle);
  });
  const across = (level) => (100 * (level + 0.5)) / boxes.length;

  function show() {
    const values = boxes.map(read);
    const line = values.map((value, level) => `${across(level)},${TOP - value}`).join(" ");
    part("line").setAttribute("points", line);
    part("area").setAttribute("points", `${across(0)},${TOP} ${line} ${across(last)},${TOP}`);
    handles.forEach((handle, level) => {
      handle.style.setProperty("--height", `${values[level]}%`);
      handle.setAttribute("aria-valuenow", values[level]);
    });
    const held = handles.indexOf(document.activeElement);
    part("reading").textContent = held < 0 ? "" : `${names[held]}: ${values[held]}`;
  }

  function hold(level) {
    handles.forEach((handle, place) => (handle.tabIndex = place === level ? 0 : -1));
    handles[level].focus({ preventScroll: true });
  }

  let stroke = null;
  function draw(event) {
    const plot = part("plot").getBoundingClientRect();
    const x = ((event.clientX - plot.left) / plot.width) * boxes.length - 0.5;
    const y = (TOP * (plot.bottom - event.clientY)) / plot.height;
    const level = clamp(Math.round(x), last);
    const from = stroke.at ?? { x, y, level };
    // A point takes the height at which the stroke crossed it, however fast the hand moved.
    const [low, high] = [Math.min(from.x, x), Math.max(from.x, x)];
    for (let passed = Math.max(0, Math.ceil(low)); passed <= Math.min(last, high) && low < high; passed++) {
      write(boxes[passed], from.y + ((y - from.y) * (passed - from.x)) / (x - from.x));
      stroke.crossed.add(passed);
    }
    // The nearest point follows the hand, unless a sweep has crossed it and is moving on.
    stroke.sweeping ||= level !== from.level;
    if (!stroke.sweeping) stroke.first ??= { level, y };
    else if (stroke.first) {
      if (!stroke.crossed.has(stroke.first.level)) write(boxes[stroke.first.level], stroke.first.y);
      stroke.first = null;
    }
    if (!stroke.sweeping || !stroke.crossed.has(level)) write(boxes[level], y);
    stroke.at = { x, y, level };
    hold(level);
  }
  const pad = part("pad");
  pad.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    event.preventDefault();
    pad.setPointerCapture(event.pointerId);
    stroke = { pointer: event.pointerId, crossed: new Set() };
    draw(event);
  });
  pad.addEventListener("pointermove", (event) => stroke?.pointer === event.pointerId && draw(event));
  pad.addEventListener("lostpointercapture", () => (stroke = null));

  pad.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const level = handles.indexOf(event.target);
    const step = event.shiftKey ? 1 : 5;
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const upwards = { ArrowUp: step, ArrowDown: -step, PageUp: 25, PageDown: -25, Home: -TOP, End: TOP }[event.key];
    if (sideways) hold(clamp(level + sideways, last));
    else if (upwards) write(boxes[level], read(boxes[level]) + upwards);
    else return;
    event.preventDefault();
  });

  for (const type of ["input", "focusin"]) curve.addEventListener(type, show);
  curve.querySelector(".curve").hidden = false;
  labelLevels(part("levels"), names);
  show();
}

document.querySelectorAll(".instrument [data-slide]").forEach(addSlider);
document.querySelectorAll(".instrument [data-points]").forEach(countPoints);
document.querySelectorAll(".instrument [data-curve]").forEach(addPad);
