// A room's panels, sent and redrawn in place. Nodes are patched and never replaced wholesale, so
// that the focus, unfolded parts and anything half typed outlive other people's news.

const SAVE_AFTER = 700;
const SHORTEST_GAP = 500;
const GAP_PER_READER = 50; // So that a plenary of any size asks about 20 times a second at most.
const DONE_FOR = 4000;

const edits = new WeakMap(); // By form: how often it was changed since it was last sent.
const queues = new WeakMap(); // By panel: one request at a time, so answers come in order.
const sending = new WeakSet();
const stale = new WeakSet();
const timers = new WeakMap();

const panelOf = (node) => node.closest?.("[data-positions]");
const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id;

function later(node, wait, task) {
  clearTimeout(timers.get(node));
  timers.set(node, setTimeout(task, wait));
}

function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (edits.has(old) || old.matches("[data-problem], [data-done]")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const unused = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const index = unused.findIndex((node) => alike(node, child));
    if (index < 0) return child;
    const [kept] = unused.splice(index, 1);
    patch(kept, child);
    return kept;
  });
  for (const node of unused) node.remove();
  // Moving a node would take the focus from it, so everything else moves round the one that has it.
  const pivot = wanted.findIndex((node) => node.contains(document.activeElement));
  if (pivot >= 0) {
    wanted[pivot].before(...wanted.slice(0, pivot));
    wanted[pivot].after(...wanted.slice(pivot + 1));
  } else if (wanted.some((node, index) => old.childNodes[index] !== node)) {
    old.append(...wanted);
  }
}

function inTurn(panel, task) {
  queues.set(panel, (queues.get(panel) ?? Promise.resolve()).then(task));
}

async function load(panel, address, body) {
  const response = await fetch(address, {
    method: body ? "POST" : "GET",
    body,
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(20_000),
  });
  if (response.headers.has("HX-Redirect")) location.assign(response.headers.get("HX-Redirect"));
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(panel.id);
  if (!fresh) throw new Error(`No panel in the answer (${response.status})`);
  return fresh;
}

function tell(panel, problem, done = "") {
  const [alert, status] = ["[data-problem]", "[data-done]"].map((part) => panel.querySelector(part));
  alert.className = problem ? "notice notice--error" : "";
  alert.textContent = problem;
  status.textContent = done;
  later(status, DONE_FOR, () => (status.textContent = ""));
  if (problem) alert.focus();
}

function show(panel, address, form) {
  inTurn(panel, async () => {
    try {
      const fresh = await load(panel, address);
      edits.delete(form);
      patch(panel, fresh);
    } catch {
      tell(panel, panel.dataset.offline);
    }
  });
}

function send(panel, form, button) {
  const body = new FormData(form, button);
  const editsSent = edits.get(form);
  sending.add(form);
  inTurn(panel, async () => {
    try {
      const fresh = await load(panel, panel.dataset.address, body);
      const [problem, done] = ["[data-problem]", "[data-done]"].map((part) => fresh.querySelector(part).textContent);
      const isSettled = edits.get(form) === editsSent;
      const hadFocus = panel.contains(document.activeElement);
      const isKept = problem && "savesItself" in form.dataset;
      if (isSettled && !isKept) edits.delete(form);
      patch(panel, fresh);
      // A refused form comes back with what was typed, and stays as it is until it is sent again.
      if (isSettled && !isKept) form.reset();
      if (problem) edits.set(form, 1);
      const fold = form.closest("details[data-closes]");
      if (fold && isSettled && !problem) {
        fold.open = false;
        fold.querySelector("summary").focus();
      }
      tell(panel, problem, done);
      if (hadFocus && !panel.contains(document.activeElement)) {
        panel.focus({ preventScroll: true });
      }
    } catch {
      tell(panel, panel.dataset.offline);
    } finally {
      sending.delete(form);
    }
  });
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form || !panelOf(form)) return;
  edits.set(form, (edits.get(form) ?? 0) + 1);
  if ("savesItself" in form.dataset) later(form, SAVE_AFTER, () => send(panelOf(form), form));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const panel = panelOf(form);
  if (!panel) return;
  event.preventDefault();
  clearTimeout(timers.get(form));
  if (form.method === "get") show(panel, `${form.action}?${new URLSearchParams(new FormData(form))}`, form);
  else if (!sending.has(form) || "savesItself" in form.dataset) send(panel, form, event.submitter);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-positions] .pager a");
  if (!link) return;
  event.preventDefault();
  const panel = panelOf(link);
  const form = panel.querySelector("[data-saves-itself]");
  if (edits.has(form)) form.requestSubmit();
  show(panel, link.href);
  inTurn(panel, () => (panel.focus({ preventScroll: true }), panel.scrollIntoView()));
});

for (const name of ["arguments", "ratings", "recommendations"]) {
  document.body.addEventListener(`panel:${name}`, () => {
    const panel = document.getElementById(`positions-${name}`);
    if (!panel || stale.has(panel)) return;
    stale.add(panel);
    const gap = Math.max(SHORTEST_GAP, GAP_PER_READER * panel.dataset.readers);
    later(panel, gap * (0.5 + Math.random()), () =>
      inTurn(panel, async () => {
        stale.delete(panel);
        try {
          patch(panel, await load(panel, panel.dataset.address));
        } catch {
          // The room says when the connection is down, and sends the news again afterwards.
        }
      }),
    );
  });
}
