// Comforts for a page of questions. The form's own fields always hold the answers, and the server
// decides again which questions apply.
const questions = [...document.querySelectorAll(".question")];
const all = (within, selector) => [...within.querySelectorAll(selector)];
const fieldsOf = (question) => all(question, "[name]:not([type=hidden])");
const isTickable = (field) => field.type === "radio" || field.type === "checkbox";
const isFilled = (field) => (isTickable(field) ? field.checked : field.value.trim() !== "");
const announce = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
const [groupSign, decimalSign] = new Intl.NumberFormat(document.documentElement.lang)
  .formatToParts(11111.1)
  .filter((part) => part.type !== "integer")
  .map((part) => part.value);
const numberIn = (text) => parseFloat(text.replaceAll(groupSign, "").replace(decimalSign, "."));

function empty(field) {
  if (isTickable(field)) field.checked = false;
  else field.value = "";
}

function answersTo(question) {
  const fields = fieldsOf(question).filter((field) => !("declines" in field.dataset));
  const answers = [];
  if (!fields.some(isFilled) || question.querySelector("[data-declines]:checked")) return answers;
  const isShared = question.querySelector("[data-total]");
  for (const field of fields) {
    if (field.type === "checkbox") answers.push([`${field.name}_${field.value}`, field.checked]);
    if (isFilled(field) && field.value !== "-") answers.push([field.name, field.value.trim()]);
    else if (isShared) answers.push([field.name, "0"]);
  }
  return answers;
}

// The twin of `Rule.holds`.
function holds({ variable, test, value }, answers) {
  const given = answers.get(variable);
  if (given === undefined) return test === "not_answered";
  const number = typeof given === "string" ? numberIn(given) : Number(given);
  const isSame = (wanted) =>
    String(given).toLowerCase() === String(wanted).toLowerCase() ||
    (typeof wanted !== "string" && !/[_a-z]/i.test(typeof given === "string" ? given : "") && number === Number(wanted));
  const isAmong = [value].flat().some(isSame);
  return {
    is: isAmong,
    is_not: !isAmong,
    below: number < value,
    at_most: number <= value,
    at_least: number >= value,
    above: number > value,
    answered: true,
    not_answered: false,
  }[test];
}

function slider(question) {
  const range = question.querySelector("[data-slider] input");
  if (!range) return;
  const box = question.querySelector(".amount input");
  const copy = () => {
    box.value = range.value.replace(".", decimalSign);
    announce(box);
  };
  range.parentElement.hidden = false;
  range.addEventListener("input", copy);
  range.addEventListener("click", copy); // A tap on the very middle changes nothing, but is an answer.
  return () => {
    const number = numberIn(box.value);
    if (Number.isNaN(number)) return range.setAttribute("aria-valuetext", range.dataset.unanswered);
    range.removeAttribute("aria-valuetext");
    range.value = number;
  };
}

function points(question) {
  const status = question.querySelector("[data-total]");
  if (!status) return;
  return () => {
    const used = all(question, ".share input").reduce((sum, box) => sum + (numberIn(box.value) || 0), 0);
    const left = status.dataset.total - used;
    const text = `${left < 0 ? status.dataset.over : status.dataset.left} ${Math.abs(left)}`;
    if (status.textContent !== text) status.textContent = text;
  };
}

function ranking(question) {
  const list = question.querySelector("[data-ranking]");
  if (!list) return;
  const selects = all(list, "select");
  const buttons = all(list, ".rank");
  for (const part of all(list, "[data-plain], [data-scripted]")) part.hidden = !part.hidden;
  buttons.forEach((button, index) =>
    button.addEventListener("click", () => {
      const chosen = selects[index];
      const order = selects.filter((other) => other.value && other !== chosen);
      order.sort((first, second) => first.value - second.value);
      // With every place filled, a new choice takes the last.
      if (!chosen.value) order.splice(list.dataset.ranking - 1, Infinity, chosen);
      for (const select of selects) select.value = order.indexOf(select) + 1 || "";
      announce(chosen);
      list.querySelector("[role=status]").textContent = button.textContent;
    }),
  );
  return () =>
    buttons.forEach((button, index) => {
      button.firstElementChild.textContent = selects[index].value;
      button.setAttribute("aria-pressed", selects[index].value !== "");
    });
}

function clearing(question) {
  question.addEventListener("input", ({ target }) => {
    if (!target.name || !isFilled(target)) return;
    // Typed words are not thrown away by a stray tap: the server drops them if it stays ticked.
    for (const other of fieldsOf(question).filter((field) => field !== target && isTickable(field))) {
      if ("alone" in target.dataset || "alone" in other.dataset) other.checked = false;
    }
  });
  const button = question.querySelector("[data-clear]");
  if (!button || !question.querySelector("[type=radio]")) return;
  button.addEventListener("click", () => {
    fieldsOf(question).forEach(empty);
    announce(fieldsOf(question)[0]);
    question.focus();
  });
  return () => (button.hidden = !fieldsOf(question).some(isFilled));
}

const redraws = questions
  .flatMap((question) => [clearing, slider, points, ranking].map((enhance) => enhance(question)))
  .filter(Boolean);

function update() {
  const answers = new Map();
  for (const question of questions) {
    if (question.dataset.showIf) {
      const applies = JSON.parse(question.dataset.showIf).every((rule) => holds(rule, answers));
      question.hidden = !applies;
      question.querySelector("[name=seen-questions]").disabled = !applies;
    }
    if (!question.hidden) for (const [name, value] of answersTo(question)) answers.set(name, value);
  }
  for (const redraw of redraws) redraw();
}

document.addEventListener("input", ({ target }) => target.name && update());
addEventListener("pageshow", update);
update();
