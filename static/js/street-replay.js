// Plays a stored track back, or shows the moment at which the scrubber stands.

import { sceneIn } from "./street-scene.js";

const form = document.querySelector("[data-replay]");
const { track, ticksPerSecond } = JSON.parse(document.getElementById("street-film").textContent);
const scrubber = form.elements.tick;
const button = form.querySelector("[data-play]");
const lines = [...form.querySelectorAll("[data-tick]")];
const draw = sceneIn(form.querySelector(".street"));
const last = track.length - 1;
const seconds = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1 });
let nextFrame = null;

function show(moment) {
  const tick = Math.ceil(moment);
  draw(track[Math.max(tick - 1, 0)], track[tick], 1 - (tick - moment));
  scrubber.value = tick;
  const line = lines.findLast((line) => Number(line.dataset.tick) <= tick);
  form.querySelector("[data-caption]").textContent = line.textContent;
  scrubber.ariaValueText = scrubber.dataset.words.replace("{seconds}", seconds.format(tick / ticksPerSecond));
}

function pause() {
  cancelAnimationFrame(nextFrame);
  nextFrame = null;
  button.textContent = button.dataset.wordsPlay;
}

function play() {
  const from = scrubber.valueAsNumber < last ? scrubber.valueAsNumber : 0;
  let began;
  function frame(time) {
    began ??= time;
    const moment = Math.min(from + ((time - began) * ticksPerSecond) / 1000, last);
    show(moment);
    if (moment < last) nextFrame = requestAnimationFrame(frame);
    else pause();
  }
  button.textContent = button.dataset.wordsPause;
  nextFrame = requestAnimationFrame(frame);
}

button.hidden = false;
button.addEventListener("click", () => (nextFrame === null ? play() : pause()));
scrubber.addEventListener("input", () => {
  pause();
  show(scrubber.valueAsNumber);
});
// Going back to the page restores the scrubber only after scripts have run.
addEventListener("pageshow", () => show(scrubber.valueAsNumber));
