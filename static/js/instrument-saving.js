// Saves the instrument's page in the background, as it is filled in.

const DELAY = 600;
const RETRY = 5000;
const UNSAVED = "instrument-unsaved";

function keepSaved(instrument) {
  const form = instrument.closest("form");
  const status = instrument.querySelector(".instrument__saved");
  const filledIn = () => String(new URLSearchParams(new FormData(form)));
  let kept = filledIn();
  let timer;
  let sending = false;
  let submitted = false;

  function saveAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  async function save({ leaving = false } = {}) {
    const now = filledIn();
    if (submitted || (now === kept && !sending)) return;
    // One at a time, so that an older save cannot overtake a newer one.
    if (sending && !leaving) return saveAfter(DELAY);
    // A reload can overtake the last save. The tab itself carries the answers across.
    if (leaving) sessionStorage.setItem(UNSAVED, JSON.stringify([instrument.dataset.instrument, now]));
    sending = true;
    const request = { method: "POST", body: new URLSearchParams(`${now}&do=save`), keepalive: leaving, redirect: "manual" };
    const answer = await fetch(form.getAttribute("action") ?? "", request).catch(() => null);
    sending = false;
    if (answer?.status !== 204) {
      status.textContent = status.dataset.failed;
      return saveAfter(RETRY);
    }
    kept = now;
    if (now !== filledIn()) return saveAfter(DELAY);
    status.textContent = status.dataset.saved;
    sessionStorage.removeItem(UNSAVED);
  }

  instrument.addEventListener("input", () => {
    submitted = false;
    status.textContent = "";
    saveAfter(DELAY);
  });
  form.addEventListener("submit", (event) => (submitted = !event.defaultPrevented));
  addEventListener("pagehide", () => save({ leaving: true }));
  document.addEventListener("visibilitychange", () => document.hidden && save({ leaving: true }));

  const [showing, unsaved] = JSON.parse(sessionStorage.getItem(UNSAVED) ?? "[]");
  sessionStorage.removeItem(UNSAVED);
  if (showing !== instrument.dataset.instrument) return;
  const values = new URLSearchParams(unsaved);
  for (const field of instrument.querySelectorAll("input[name]:not([type=hidden]), select")) {
    if (field.type === "radio") field.checked = values.get(field.name) === field.value;
    else field.value = values.get(field.name) ?? field.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

document.querySelectorAll("[data-instrument]").forEach(keepSaved);
