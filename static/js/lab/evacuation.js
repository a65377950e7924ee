// Plays one drill in both rooms at once. With reduced motion, people change squares without gliding.

import { playWith } from "../player.js";

const STEPS_PER_SECOND = 3;
const films = JSON.parse(document.getElementById("evacuation-films").textContent);
const controls = document.querySelector("[data-drill-controls]");
const scrubber = controls.querySelector("input");
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const numbers = new Intl.NumberFormat(document.documentElement.lang);
const rooms = [...document.querySelectorAll("[data-drill]")].map((figure, index) => ({
  ...films[index],
  people: figure.querySelectorAll(".drill__person"),
  status: figure.querySelector("[data-words]"),
}));

const worded = (words, values) => words.replace(/\{(\w+)\}/g, (_, name) => numbers.format(values[name]));

function draw({ tracks, collided, inside, people, status }, step, part) {
  tracks.forEach((track, index) => {
    const person = people[index];
    const [from, to] = [step - 1, step].map((at) => track[Math.max(0, Math.min(at, track.length - 1))]);
    person.setAttribute("cx", from[0] + (to[0] - from[0]) * part);
    person.setAttribute("cy", from[1] + (to[1] - from[1]) * part);
    person.classList.toggle("drill__person--out", step >= track.length);
    person.classList.toggle("drill__person--collided", collided[step]?.includes(index) ?? false);
  });
  const collisions = collided.slice(0, step + 1).flat().length;
  status.textContent = worded(status.dataset.words, { step, collisions, inside: inside[Math.min(step, inside.length - 1)] });
}

function show(moment) {
  const step = Math.ceil(moment);
  for (const room of rooms) draw(room, step, reduced.matches ? 1 : 1 - (step - moment));
  scrubber.ariaValueText = rooms.map((room) => room.status.textContent).join(" ");
}

controls.hidden = false;
playWith(controls.querySelector("button"), scrubber, STEPS_PER_SECOND, show);
