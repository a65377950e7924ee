// Plays one crossing. The page came with the policy, so nothing is fetched while the car moves.

import { listen } from "./street-controls.js";
import { advance, isOver, walkOf, written } from "./street-model.js";
import { onStreet, sceneIn } from "./street-scene.js";

const COUNT_MS = 600; // for each of 3, 2, 1
const LONGEST_FRAME_MS = 250; // After a stall the street carries on, and does not leap.
const LAST_LOOK_MS = 700;

const root = document.querySelector("[data-crossing]");
const form = root.closest("form");
const part = (name) => root.querySelector(`[data-${name}]`);
const field = (name) => root.querySelector(`input[name=${name}]`);
const poseOf = (state) => [state.x / 100, state.y / 100, (state.heading * 1.8) / Math.PI, state.speed / 100, state.walker_x / 100, state.walker_y / 100];

// The record waits here until the server has it, so neither a reload nor a lost connection loses it.
const KEPT = `crossing-${root.dataset.crossing}`;
const keep = (record) => localStorage.setItem(KEPT, JSON.stringify({ ...record, trial: field("trial").value }));

function say(what) {
  part("says").textContent = part("says").dataset[what];
}

function leaveStart() {
  part("start").hidden = part("before-start").hidden = true;
}

/** Fill the form, and show the button that sends it. */
function offer(record) {
  for (const name of ["walks", "ending", "frames"]) field(name).value = record[name];
  const button = root.querySelector(`[data-send=${record.wish}]`);
  button.hidden = false;
  return button;
}

function play(game, draw) {
  const tickMs = 1000 / game.street.TICKS_PER_SECOND;
  const playing = new AbortController();
  const wanted = game.walks ? null : listen(part("pad"), playing.signal);
  const walks = [];
  const frames = [];
  let [from, to] = [game.start, game.start];
  let lastFrame;
  let clock = -3 * COUNT_MS; // Time on the street: the car moves off at 0.
  const record = (wish) => ({ wish, walks: walks.join(""), ending: written(to), frames: frames.join(" ") });

  function end(wish) {
    playing.abort();
    part("count").textContent = "";
    keep(record(wish));
    say(wish);
    return offer(record(wish));
  }

  function frame(time) {
    if (playing.signal.aborted) return;
    const passed = Math.round(time) - (lastFrame ?? Math.round(time));
    lastFrame = Math.round(time);
    const wasCounting = clock < 0;
    clock += Math.min(passed, LONGEST_FRAME_MS);
    if (wasCounting) part("count").textContent = clock < 0 ? Math.ceil(-clock / COUNT_MS) : "";
    if (clock < 0) {
      wanted?.(); // A tap during the count is no step.
      return requestAnimationFrame(frame);
    }
    if (wasCounting) say("running");
    frames.push(passed);
    // Each tick is worked out as it begins, and the picture glides towards it.
    while (clock >= to.tick * tickMs) {
      if (isOver(game, to)) {
        draw(poseOf(from), poseOf(to), 1);
        const button = end("finish");
        const sending = setTimeout(() => form.requestSubmit(button), LAST_LOOK_MS);
        return button.addEventListener("click", () => clearTimeout(sending));
      }
      walks.push(game.walks ? game.walks[to.tick] : walkOf(...onStreet(...wanted())));
      [from, to] = [to, advance(game, to, walks.at(-1))];
    }
    draw(poseOf(from), poseOf(to), clock / tickMs - from.tick);
    requestAnimationFrame(frame);
  }

  function breakOff() {
    const button = end("break_off");
    button.focus();
    // Said at once, as the person may never come back. If it is lost, the button says it again.
    const body = new URLSearchParams(new FormData(form, button));
    fetch(form.action, { method: "POST", body, keepalive: true, redirect: "manual" }).catch(() => {});
  }

  document.addEventListener("visibilitychange", breakOff, { signal: playing.signal });
  keep(record("break_off")); // In case the browser dies with no last word.
  leaveStart();
  say("ready");
  part("scene").focus({ preventScroll: true });
  part("stage").scrollIntoView({ block: "nearest" });
  requestAnimationFrame(frame);
}

const kept = JSON.parse(localStorage.getItem(KEPT));
const isUnsent = part("stage") && kept?.trial === field("trial").value && !part("refused");
if (!isUnsent) localStorage.removeItem(KEPT);
if (part("stage")) {
  const game = JSON.parse(document.getElementById("street-game").textContent);
  const draw = sceneIn(part("stage"));
  part("stage").hidden = false;
  part("start").addEventListener("click", () => play(game, draw));
  // Past the limit of repeats the same trial comes back, and must then be playable.
  root.querySelector("[data-send=break_off]").addEventListener("click", () => localStorage.removeItem(KEPT));
  if (isUnsent) {
    leaveStart();
    say(kept.wish === "finish" ? "unsent" : kept.wish);
    offer(kept);
  }
}
