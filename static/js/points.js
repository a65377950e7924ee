// Gives each number a slider, and saves what is typed as it goes.

const PAUSE = 600;
const RETRY = 5000;

function addSlider(number) {
  const slider = Object.assign(document.createElement("input"), { type: "range", max: number.max, tabIndex: -1 });
  slider.setAttribute("aria-hidden", "true"); // The number field is its twin for keyboards and screen readers.
  const follow = () => (slider.value = number.value || 0);
  follow();
  number.addEventListener("input", follow);
  addEventListener("pageshow", follow);
  slider.addEventListener("input", () => (number.value = slider.value));
  number.before(slider);
}

function saveAsItGoes(form) {
  const status = form.querySelector("[role=status]");
  let timer, changed;
  let sending = Promise.resolve();

  async function send() {
    if (!changed) return;
    changed = false;
    const body = new URLSearchParams(new FormData(form));
    body.set("do", "save");
    const response = await fetch(location.href, { method: "POST", body, keepalive: true, redirect: "manual" }).catch(() => null);
    const saved = response?.status === 204;
    status.textContent = saved ? form.dataset.saved : form.dataset.unsaved;
    if (!saved) saveIn(RETRY);
  }

  function saveIn(delay) {
    changed = true;
    clearTimeout(timer);
    // One at a time, so that an older save never lands on a newer one.
    timer = setTimeout(() => (sending = sending.then(send)), delay);
  }

  form.addEventListener("input", () => saveIn(PAUSE));
  form.addEventListener("submit", () => (changed = false));
  document.addEventListener("visibilitychange", send);
  addEventListener("pagehide", send);
}

for (const form of document.querySelectorAll("form[data-points]")) {
  form.querySelectorAll("input[type=number]").forEach(addSlider);
  saveAsItGoes(form);
}
