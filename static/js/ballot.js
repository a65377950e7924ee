// Searching, the running tally and the draft. The ballot works without this; the server checks all.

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

function restoreDraft(boxes) {
  const draft = withStorage((storage) => JSON.parse(storage.getItem(DRAFT)));
  if (draft?.owner !== form.dataset.owner || "sentBack" in form.dataset) return;
  for (const box of boxes) box.checked = draft.ticks.includes(box.id);
}

function saveDraft(boxes) {
  const ticks = boxes.filter((box) => box.checked).map((box) => box.id);
  withStorage((storage) => storage.setItem(DRAFT, JSON.stringify({ owner: form.dataset.owner, ticks })));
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
      (!chosenOnly.checked || option.box.checked)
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

function tally(part) {
  const line = form.querySelector(`[data-tally="${part.dataset.part}"]`);
  const ticked = [...part.querySelectorAll(":checked")];
  const { most, budget } = part.dataset;
  line.querySelector("[data-chosen]").textContent = ticked.length;
  line.querySelector("[data-too-many]").hidden = !most || ticked.length <= Number(most);
  if (!budget) return;
  const spent = ticked.reduce((sum, box) => sum + toUnits(box.dataset.cost), 0n);
  line.querySelector("[data-spent]").textContent = toMoney(spent);
  line.querySelector("[data-too-dear]").hidden = spent <= toUnits(budget);
}

function start() {
  const options = [...form.querySelectorAll("[data-option]")].map((row) => ({
    row,
    box: row.querySelector("input"),
    text: fold(textsOf(row, "[data-text], .tag").join(" ")),
    categories: textsOf(row, "[data-category]"),
  }));
  const boxes = options.map((option) => option.box);
  const update = () => {
    form.querySelectorAll("[data-part]").forEach(tally);
    if (form.dataset.owner) saveDraft(boxes);
  };

  for (const button of form.querySelectorAll("[data-without-script]")) button.hidden = true;
  if (form.dataset.owner) restoreDraft(boxes);
  update();
  form.querySelector("search").addEventListener("input", () => search(options));
  form.addEventListener("change", update);
  form.addEventListener("submit", (event) => {
    if (event.submitter?.value !== "cast") event.preventDefault();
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
