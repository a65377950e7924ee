// Drafts and timers for any step. The server keeps the time; this only shows it.

const DRAFT_DELAY = 800;
const form = document.getElementById("study-form");
const arrivedAt = Date.now() - performance.now() + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
const secondsHere = () => (Date.now() - arrivedAt) / 1000;

// A reload can overtake the saving of the last few keys. The tab itself carries those across.
const UNSAVED = "study-draft";
function takeUnsaved() {
  const unsaved = new URLSearchParams(sessionStorage.getItem(UNSAVED) ?? "");
  sessionStorage.removeItem(UNSAVED);
  const here = new FormData(form);
  if (["page", "_who"].some((name) => unsaved.get(name) !== here.get(name))) return null;
  return Object.fromEntries([...form.elements].map(({ name }) => [name, unsaved.getAll(name)]));
}

function restoreDraft() {
  const draft = takeUnsaved() ?? JSON.parse(document.getElementById("study-draft").textContent);
  const changed = [];
  for (const [name, values] of Object.entries(draft)) {
    const fields = [...form.elements].filter((field) => field.name === name && !field.matches("button, [type=hidden], [type=file]"));
    fields.forEach((field, place) => {
      const before = [field.value, field.checked].join();
      if (field.matches("[type=checkbox], [type=radio]")) field.checked = values.includes(field.value);
      else field.value = values[place] ?? field.value;
      if ([field.value, field.checked].join() !== before) changed.push(field);
    });
  }
  for (const field of changed) {
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

function keepDraft() {
  const filledIn = () => new URLSearchParams(new FormData(form));
  let kept = String(filledIn());
  let timer;
  function save({ leaving } = {}) {
    clearTimeout(timer);
    const body = filledIn();
    if (String(body) === kept) return;
    kept = String(body);
    if (leaving) sessionStorage.setItem(UNSAVED, kept);
    // Only a small request may outlive its page.
    fetch(form.dataset.draft, { method: "POST", body, keepalive: leaving }).then(
      () => leaving && sessionStorage.removeItem(UNSAVED),
      () => (kept = null),
    );
  }
  for (const type of ["input", "change", "click"]) {
    form.addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(save, DRAFT_DELAY);
    });
  }
  form.addEventListener("submit", (event) => event.defaultPrevented || (kept = String(filledIn())));
  addEventListener("pagehide", () => save({ leaving: true }));
  document.addEventListener("visibilitychange", () => document.hidden && save({ leaving: true }));
}

function countDown(timer) {
  const allowed = Number(timer.dataset.secondsLeft);
  const [clock, warning] = timer.children;
  const ticking = setInterval(tick, 250);
  function tick() {
    const left = Math.max(0, Math.ceil(allowed - secondsHere()));
    clock.textContent = timer.dataset.words.replace("{time}", `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    // A screen reader is told once, and not every second.
    if (left <= Math.min(30, allowed / 2) && !warning.textContent) warning.textContent = timer.dataset.warning;
    if (left) return;
    clearInterval(ticking);
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "_time_up", value: "1" }));
    HTMLFormElement.prototype.submit.call(form); // A question may be named "submit".
  }
  tick();
}

function holdBack(note) {
  const buttons = [...form.querySelectorAll(".actions button:not([data-never-waits])")];
  const refuse = (event) => buttons.includes(event.target.closest("button")) && event.preventDefault();
  for (const button of buttons) button.ariaDisabled = "true";
  form.addEventListener("click", refuse);
  setTimeout(() => {
    for (const button of buttons) button.ariaDisabled = null;
    form.removeEventListener("click", refuse);
    note.textContent = note.dataset.ready;
  }, 1000 * (note.dataset.secondsToWait - secondsHere()));
}

// The step's own scripts must be listening before the draft is put back.
addEventListener("DOMContentLoaded", () => {
  if ("savesItself" in form.dataset) return;
  restoreDraft();
  keepDraft();
});
document.querySelectorAll("[data-seconds-left]").forEach(countDown);
document.querySelectorAll("[data-seconds-to-wait]").forEach(holdBack);
if (form.dataset.onLeaving) {
  addEventListener("pagehide", () => navigator.sendBeacon(form.dataset.onLeaving, new FormData(form)));
}
addEventListener("pageshow", (event) => event.persisted && location.reload());
