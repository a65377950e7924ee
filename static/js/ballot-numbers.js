// Buttons beside the boxes for points and ranks. Typing in the boxes does all that they do.

export const numberIn = (input) =>
  input.type === "text" ? Number(/^\d+$/.exec(input.value.trim())?.[0] ?? 0) : Number(input.checked);

export const marksIn = (part) => [...part.querySelectorAll("[data-mark]")];

const write = (input, number) => (input.value = number > 0 ? number : "");

function step(part, input, by) {
  const number = numberIn(input) + by;
  const given = marksIn(part).reduce((sum, mark) => sum + numberIn(mark), by);
  if (by < 0 || (number <= Number(part.dataset.each) && given <= Number(part.dataset.total))) write(input, number);
}

// Gives the next free place, or takes a place away and moves the later ones up.
function toggleRank(part, input) {
  const rank = numberIn(input);
  const ranks = marksIn(part).map(numberIn);
  let free = 1;
  while (ranks.includes(free)) free += 1;
  write(input, rank ? 0 : free);
  if (!rank || ranks.filter((other) => other === rank).length > 1) return;
  for (const mark of marksIn(part)) if (numberIn(mark) > rank) write(mark, numberIn(mark) - 1);
}

// Returns the box that a click was meant to change, if there is one.
export function press(event) {
  const button = event.target.closest("[data-step], [data-rank]");
  if (!button) return null;
  const [part, input] = [button.closest("[data-part]"), button.parentNode.querySelector("input")];
  if (button.dataset.step) step(part, input, Number(button.dataset.step));
  else toggleRank(part, input);
  return input;
}

export function showButtons(part) {
  const marks = marksIn(part);
  const isSpent = marks.reduce((sum, mark) => sum + numberIn(mark), 0) >= Number(part.dataset.total);
  for (const input of marks.filter((mark) => mark.type === "text")) {
    const [number, row] = [numberIn(input), input.closest("[data-option]")];
    row.classList.toggle("option--chosen", number > 0);
    for (const button of row.querySelectorAll("button")) button.hidden = false;
    if (part.dataset.kind === "ranked") {
      row.querySelector("[data-add]").hidden = number > 0;
      row.querySelector("[data-remove]").hidden = number === 0;
    } else {
      // Not `disabled`, which would take the keyboard's focus away from the button.
      row.querySelector('[data-step="-1"]').ariaDisabled = number === 0;
      row.querySelector('[data-step="1"]').ariaDisabled = isSpent || number >= Number(part.dataset.each);
    }
  }
}
