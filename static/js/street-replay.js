// Plays a stored track back, or shows the moment at which the scrubber stands.

import { playWith } from "./player.js";
import { sceneIn } from "./street-scene.js";

const form = document.querySelector("[data-replay]");
const { track, captions, ticksPerSecond } = JSON.parse(document.getElementById("street-film").textContent);
const scrubber = form.elements.tick;
const button = form.querySelector("[data-play]");
const caption = form.querySelector("[data-caption]");
const draw = sceneIn(form.querySelector(".street"));
const seconds = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1 });

function show(moment, playing) {
  const tick = Math.ceil(moment);
  draw(track[Math.max(tick - 1, 0)], track[tick], 1 - (tick - moment));
  // While it plays, the words change once a second, so that they can be read.
  const worded = playing ? tick - (tick % ticksPerSecond) : tick;
  const words = scrubber.dataset.words.replace("{seconds}", seconds.format(worded / ticksPerSecond)).replace("{words}", captions[worded]);
  if (caption.textContent !== words) scrubber.ariaValueText = caption.textContent = words;
}

playWith(button, scrubber, ticksPerSecond, show);
