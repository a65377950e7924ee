// Plays a stored track back, or shows the moment at which the scrubber stands.

import { sceneIn } from "./street-scene.js";

const form = document.querySelector("[data-replay]");
const { track, captions, ticksPerSecond } = JSON.parse(document.getElementById("street-film").textContent);
const scrubber = form.elements.tick;
const button = form.querySelector("[data-play]");
const caption = form.querySelector("[data-caption]");
const draw = sceneIn(form.querySelector(".street"));
const last = track.length - 1;
const seconds = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1 });
let nextFrame = null;

function show(moment) {
  const tick = Math.ceil(moment);
  draw(track[Math.max(tick - 1, 0)], track[tick], 1 - (tick - moment));
  scrubber.value = tick;
  // While it plays, the words change once a second, so that they can be read.
  const worded = nextFrame === null ? tick : tick - (tick % ticksPerSecond);
  const words = scrubber.dataset.words.replace("{seconds}", seconds.format(worded / ticksPerSecond)).replace("{words}", captions[worded]);
  if (caption.textContent !== words) scrubber.ariaValueText = caption.textContent = words;
}

function pause() {
  cancelAnimationFrame(nextFrame);
  nextFrame = null;
  button.textContent = button.dataset.wordsPlay;
  show(scrubber.valueAsNumber);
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
scrubber.addEventListener("input", pause);
// Going back to the page restores the scrubber only after scripts have run.
addEventListener("pageshow", pause);
