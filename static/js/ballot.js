// Searching, the running tally and the draft. The ballot works without this; the server checks all.

import { marksIn, numberIn, press, showButtons } from "./ballot-numbers.js";

const DRAFT = "cmas-draft";
const form = document.querySelector("[data-ballot]");

// The draft lives in this tab alone, and is shown only to the holder of the code that made it.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // Storage is switched off, so there is no draft.
  }
}

const propertyOf = (input) => (input.type === "text" ? "value" : "checked");
const entries = () => [...form.querySelectorAll('[data-mark], [data-blank], [name="voting_in"][id]')];

// What was entered, by input id. It keeps other districts' marks, for a voter who goes back.
function readDraft() {
  const draft = withStorage((storage) => JSON.parse(storage.getItem(DRAFT)));
  return draft?.owner === form.dataset.owner ? draft.entered : {};
}

function restoreDraft() {
  if ("sentBack" in form.dataset) return;
  const entered = readDraft();
  for (const input of entries()) if (input.id in entered) input[propertyOf(input)] = entered[input.id];
  for (const note of form.querySelectorAll("[data-lost]")) {
    if (entered[note.dataset.lost] && !note.closest("[data-unseen]")) {
      note.hidden = document.querySelector("[data-any-lost]").hidden = false;
    }
  }
}

function saveDraft() {
  const entered = readDraft();
  for (const input of entries()) entered[input.id] = input[propertyOf(input)];
  withStorage((storage) => storage.setItem(DRAFT, JSON.stringify({ owner: form.dataset.owner, entered })));
}

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const textsOf = (row, selector) => [...row.querySelectorAll(selector)].map((node) => node.textContent);

function search(options) {
  const { words, category, district, chosen_only: chosenOnly } = form.elements;
  const wanted = fold(words.value).split(/\s+/);
  for (const option of options) {
    option.row.hidden = !(
      wanted.every((word) => option.text.includes(word)) &&
      (!category?.value || option.categories.includes(category.value)) &&
      (!district?.value || option.row.dataset.district === district.value) &&
      (!chosenOnly.checked || (option.box && numberIn(option.box)))
    );
  }
  const shown = options.filter((option) => !option.row.hidden).length;
  form.querySelector("[data-shown]").textContent = shown;
  form.querySelector("[data-nothing-found]").hidden = shown > 0;
}

// Whole numbers of tiny units, since floats would put 0.1 + 0.2 over a budget of 0.3.
const PLACES = 40;

function toUnits(decimal) {
  const [whole, part = ""] = decimal.split(".");
  return BigInt(whole + part.padEnd(PLACES, "0"));
}

function toMoney(units) {
  const { locale, currency } = form.dataset;
  const style = currency ? { style: "currency", currency } : {};
  const format = new Intl.NumberFormat(locale, { ...style, trailingZeroDisplay: "stripIfInteger" });
  return format.format(`${units}E-${PLACES}`);
}

const lineOf = (part) => form.querySelector(`[data-tally="${part.dataset.part}"]`);

function tally(part) {
  const line = lineOf(part);
  if (!line) return;
  const chosen = marksIn(part).filter(numberIn);
  const numbers = chosen.map(numberIn).sort((a, b) => a - b);
  const given = numbers.reduce((sum, number) => sum + number, 0);
  const { most, budget, total, each } = part.dataset;
  const spent = budget ? chosen.reduce((sum, box) => sum + toUnits(box.dataset.cost), 0n) : 0n;
  const figures = { chosen: chosen.length, given, spent: budget && toMoney(spent) };
  const warnings = {
    "too-many": most && chosen.length > Number(most),
    "too-dear": budget && spent > toUnits(budget),
    "too-much": given > Number(total) || numbers.at(-1) > Number(each),
    "out-of-order": numbers.some((rank, place) => rank !== place + 1),
  };
  // Only what has changed is written, since a screen reader speaks all that is.
  for (const [name, figure] of Object.entries(figures)) {
    const node = line.querySelector(`[data-${name}]`);
    if (node && node.textContent !== String(figure)) node.textContent = figure;
  }
  for (const [name, applies] of Object.entries(warnings)) {
    line.querySelector(`[data-${name}]`)?.toggleAttribute("hidden", !applies);
  }
}

function tallyParts(parts) {
  const isDone = (part) => {
    const chosen = marksIn(part).filter(numberIn).length;
    const isBlank = Boolean(part.querySelector("[data-blank]:checked"));
    if (!chosen) return isBlank || !marksIn(part).length;
    const warning = lineOf(part)?.querySelector(".tally__over:not([hidden])");
    return chosen >= Number(part.dataset.fewest) && !isBlank && !warning;
  };
  const done = form.querySelector("[data-done]");
  if (done) done.textContent = parts.filter(isDone).length;
}

// The bar has room for one part: the one being filled in or scrolled through.
function showLineOf(current, parts) {
  for (const part of parts) lineOf(part)?.toggleAttribute("hidden", part !== current);
}

function followScrolling(parts) {
  const middle = { rootMargin: "-40% 0px -59% 0px" };
  const observer = new IntersectionObserver((seen) => {
    for (const { target, isIntersecting } of seen) if (isIntersecting) showLineOf(target, parts);
  }, middle);
  showLineOf(parts[0], parts);
  for (const part of parts) observer.observe(part);
}

function startSearch() {
  const options = [...form.querySelectorAll("[data-option]")].map((row) => ({
    row,
    box: row.querySelector("input"),
    text: fold(textsOf(row, "[data-text], .tag").join(" ")),
    categories: [...row.querySelectorAll("[data-category]")].map((tag) => tag.dataset.category),
  }));
  form.querySelector("search")?.addEventListener("input", () => search(options));
}

function start() {
  const parts = [...form.querySelectorAll("[data-part]")];
  const update = (input) => {
    const part = input?.closest("[data-part]");
    if (part) showLineOf(part, parts);
    if (part && "mark" in input.dataset && numberIn(input)) {
      for (const blank of part.querySelectorAll("[data-blank]")) blank.checked = false;
    }
    for (const changed of part ? [part] : parts) {
      tally(changed);
      showButtons(changed);
    }
    tallyParts(parts);
    if (form.dataset.owner) saveDraft();
  };

  for (const button of form.querySelectorAll("[data-without-script]")) button.hidden = true;
  if (form.dataset.owner) restoreDraft();
  update();
  startSearch();
  if (parts.length > 1) followScrolling(parts);
  form.addEventListener("input", (event) => update(event.target));
  form.addEventListener("click", (event) => {
    const input = press(event);
    if (!input) return;
    update(input);
    form.querySelector("[data-said]").textContent = `${input.labels[0].textContent}: ${input.value || 0}`;
  });
  form.addEventListener("submit", (event) => {
    if (event.submitter?.value === "search") event.preventDefault();
  });
}

if (form) start();
else withStorage((storage) => storage.removeItem(DRAFT));

// Back must ask the server, rather than show the last person's page from memory.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  document.body.hidden = true;
  location.replace(location.pathname);
});
