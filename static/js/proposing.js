// The form works without this. It adds similar proposals while typing, and a copy of the typed
// words in this tab, for when the network fails before the server has them.
const PREFIX = "proposal:";
const PAUSE_MS = 500;

// A browser may refuse storage, which must not stop the rest.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function forgetTyped() {
  withStorage((storage) => {
    for (const name of Object.keys(storage)) if (name.startsWith(PREFIX)) storage.removeItem(name);
  });
}

function keepTyped(form) {
  const name = PREFIX + location.pathname;
  const fields = [...form.querySelectorAll("[name]:is(textarea, select, [type=text], [type=email])")];
  const key = form.elements.key;
  const kept = withStorage((storage) => JSON.parse(storage.getItem(name)));
  const isSameDraft = kept?.key === key.value;
  if (kept && (isSameDraft || (form.dataset.proposing === "new" && kept.isNew))) {
    key.value = kept.key;
    // Once the form has been sent off, a page that holds its draft is the newer of the two.
    if (form.dataset.proposing === "new" || !kept.wasSubmitted) {
      for (const field of fields) field.value = kept.values[field.name] ?? field.value;
    }
  }
  const keep = (wasSubmitted) => {
    const values = Object.fromEntries(fields.map((field) => [field.name, field.value]));
    const copy = { key: key.value, isNew: form.dataset.proposing === "new", wasSubmitted, values };
    withStorage((storage) => storage.setItem(name, JSON.stringify(copy)));
  };
  if (isSameDraft) keep(false);
  form.addEventListener("input", () => keep(false));
  form.addEventListener("submit", () => keep(true));
}

function showSimilar(form) {
  const place = form.querySelector("#similar");
  const announcer = form.querySelector("[data-announce]");
  const { title, text } = form.elements;
  let timer, asking, asked;
  async function ask() {
    const typed = { title: title.value, text: text.value.slice(0, 300), but: form.dataset.revises };
    const body = new URLSearchParams(typed);
    if (String(body) === asked) return;
    asking?.abort();
    asking = new AbortController();
    try {
      const response = await fetch(form.dataset.similar, { method: "POST", body, signal: asking.signal });
      if (!response.ok) return;
      place.innerHTML = await response.text();
    } catch {
      return; // The button below the list still works.
    }
    asked = String(body);
    const summary = place.querySelector("[data-summary]")?.textContent ?? "";
    if (announcer.textContent !== summary) announcer.textContent = summary;
  }
  for (const field of [title, text]) {
    field.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(ask, PAUSE_MS);
    });
  }
}

function refuseLargePictures(form) {
  const input = form.elements.picture;
  input?.addEventListener("change", () => {
    const isTooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
    if (isTooLarge) input.value = "";
    form.querySelector("[data-picture-fault]").textContent = isTooLarge ? form.dataset.tooLarge : "";
  });
}

const form = document.querySelector("[data-proposing]");
const address = new URL(location);
if (form) {
  keepTyped(form);
  showSimilar(form);
  refuseLargePictures(form);
} else if (address.searchParams.has("done") || document.querySelector("[data-forget-typed]")) {
  forgetTyped();
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}
