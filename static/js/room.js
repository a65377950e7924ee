// A discussion's room. News comes over a socket or, failing that, by polling; both bring the same
// HTML, which htmx swaps in. docs/rooms.md describes it.

import { startClocks } from "./room-clocks.js";

const POLL_EVERY = 2500;
const PATIENCE = 5000;
const LONGEST_FOR_SOCKET = 8000;

const $ = (id) => document.getElementById(id);
const room = $("room");
const form = $("say");
const field = $("say-text");
const draftName = `draft:${room.dataset.me}`;

let socket = null;
let have = { ...$("room-news").dataset };
let unconfirmed = null;
let sendAgain = false;
let focused = null;
let leaving = false;

// Receiving

function place(message) {
  const list = $("room-messages");
  const number = Number(message.dataset.number);
  if (number < Number(room.dataset.first)) return;
  markMine(message);
  let before = list.lastElementChild;
  while (before && Number(before.dataset.number) > number) before = before.previousElementSibling;
  if (!before) list.prepend(message);
  else if (Number(before.dataset.number) < number) before.after(message);
  else if (Number(before.dataset.revision) < Number(message.dataset.revision)) before.replaceWith(message);
}

function markMine(message) {
  message.classList.toggle("message--mine", message.dataset.author === room.dataset.me);
}

function leave() {
  if (!leaving) location.replace(location.pathname);
  leaving = true;
}

function takeIn() {
  const news = $("room-news");
  if ("leave" in news.dataset) return leave();
  [...news.children].forEach(place);
  const known = JSON.parse(have.panels);
  have = { ...news.dataset };
  for (const [name, mark] of Object.entries(JSON.parse(have.panels))) {
    if (mark !== known[name]) panelHasNews(name);
  }
  const receipt = $("room-receipt");
  if (unconfirmed && receipt.dataset.key === unconfirmed.form_key) confirm(receipt.textContent);
  delete receipt.dataset.key;
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    ($(focused.id) ?? $("room-controls").querySelector("button"))?.focus({ preventScroll: true });
  }
  focused = null;
  tick();
}

function noteFocus() {
  focused = $("room-controls").contains(document.activeElement) ? document.activeElement : null;
}

function apply(html) {
  noteFocus();
  htmx.swap(room, html, { swapStyle: "none", settleDelay: 0 });
  takeIn();
}

async function request(url, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(20_000),
  });
  if (response.headers.has("HX-Redirect") || response.status === 404) leave();
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

function tell(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let polling = false;
async function poll() {
  if (socket || polling || leaving) return;
  polling = true;
  const asked = performance.now();
  try {
    const { revision, digests } = have;
    const html = await request(`${room.dataset.poll}?${new URLSearchParams({ revision, digests })}`);
    if (!socket) apply(html); // Otherwise the socket has taken over, and this may be stale.
    tell($("room-connection"), "");
  } catch {
    if (!socket) tell($("room-connection"), room.dataset.offline);
  }
  // A whole hall may be polling, so a server that answers slowly is asked less often.
  setTimeout(() => (polling = false), Math.min(3 * (performance.now() - asked), 15_000));
}

room.addEventListener("htmx:wsOpen", ({ detail }) => {
  socket = detail.socketWrapper;
  socket.send(JSON.stringify({ revision: have.revision, digests: have.digests }));
  tell($("room-connection"), "");
});
room.addEventListener("htmx:wsClose", () => {
  socket = null;
  if (unconfirmed) post();
});
room.addEventListener("htmx:wsBeforeMessage", noteFocus);
room.addEventListener("htmx:wsAfterMessage", takeIn);

// Sending. The draft stays in its box until the server confirms it, and sending twice is harmless.

function keepDraft() {
  try {
    sessionStorage.setItem(draftName, JSON.stringify([field.value, form.form_key.value]));
  } catch {
    // Storage is switched off. The draft lasts as long as the page.
  }
}

function restoreDraft() {
  try {
    const [text, key] = JSON.parse(sessionStorage.getItem(draftName));
    if (text && !field.value) [field.value, form.form_key.value] = [text, key];
  } catch {
    // There is none.
  }
}

function confirm(refusal) {
  const { text, timer } = unconfirmed;
  clearTimeout(timer);
  unconfirmed = null;
  $("say-error").textContent = refusal;
  field.setAttribute("aria-invalid", Boolean(refusal));
  if (refusal) return;
  // They may have begun the next message meanwhile.
  if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
  form.form_key.value = crypto.getRandomValues(new Uint32Array(2)).join("");
  keepDraft();
  $("room-scroll").scrollTop = 0;
  if (sendAgain && field.value.trim()) form.requestSubmit();
}

async function post() {
  const sent = unconfirmed;
  clearTimeout(sent.timer);
  const body = new URLSearchParams(new FormData(form));
  body.set("text", sent.text);
  try {
    apply(await request(location.pathname, body));
    poll();
  } catch {
    if (unconfirmed === sent) confirm(room.dataset.unsent);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sendAgain = Boolean(unconfirmed) && unconfirmed.text !== field.value;
  if (unconfirmed) return;
  unconfirmed = { text: field.value, form_key: form.form_key.value };
  if (!socket || field.value.length > LONGEST_FOR_SOCKET) return post();
  socket.send(JSON.stringify(unconfirmed));
  // A socket can be dead without having closed, as when a phone changes network.
  unconfirmed.timer = setTimeout(() => {
    socket?.reconnect();
    socket = null;
    post();
  }, PATIENCE);
});
field.addEventListener("input", keepDraft);

// A phone's keyboard has no Shift and Enter, so there Enter starts a line.
if (matchMedia("(pointer: fine)").matches) {
  $("say-keys").hidden = false;
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (field.value.trim()) form.requestSubmit();
  });
}

// The second half of a double click would land on whichever button comes next.
$("room-turns").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
$("room-turns").addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  body.set("action", event.submitter.value);
  try {
    apply(await request(event.target.getAttribute("action"), body));
    poll();
  } catch {
    tell($("room-connection"), room.dataset.offline);
  }
});

// Panels

// An open panel fetches itself on news, so it hears of it at most once a second.
const stale = new Set();
const panelOf = (name) => room.querySelector(`[data-panel="${name}"]`);

function panelHasNews(name) {
  const panel = panelOf(name);
  if (!panel) return;
  panel.querySelector("summary .tag").hidden = panel.open;
  stale.add(name);
}

setInterval(() => {
  for (const name of stale) {
    if (panelOf(name).open && stale.delete(name)) document.body.dispatchEvent(new CustomEvent(`panel:${name}`));
  }
}, 1000);

for (const panel of room.querySelectorAll("[data-panel]")) {
  const holder = panel.querySelector("[data-source]");
  const link = holder.firstElementChild;
  panel.addEventListener("toggle", () => {
    panel.querySelector("summary .tag").hidden = true;
    if (!panel.open || !link.isConnected) return;
    stale.delete(panel.dataset.panel);
    // If this fails, the link to the panel's own page is still there.
    htmx.ajax("GET", holder.dataset.source, { source: holder, target: holder }).catch(() => {});
  });
}

// Starting

const tick = startClocks(room.dataset, $("room-warning"));
htmx.config.responseHandling.unshift({ code: "422", swap: true });
htmx.config.wsReconnectDelay = (tries) => Math.min(1000 * 2 ** tries, 30_000) * (0.5 + Math.random());
[...$("room-messages").children].forEach(markMine);
restoreDraft();
setInterval(poll, POLL_EVERY);
// htmx reads these once the page has loaded, so the socket opens with this script listening.
room.setAttribute("hx-ext", "ws");
room.setAttribute("ws-connect", room.dataset.socket);
