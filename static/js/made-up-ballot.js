// Searches as you type. Without this, the Find button asks the server to do the same.

const form = document.querySelector("[data-made-up]");
const plain = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

if (form) {
  const rows = [...form.querySelectorAll("[data-text]")].map((row) => [row, plain(row.dataset.text)]);
  form.elements.words.addEventListener("input", ({ target }) => {
    const words = plain(target.value).split(/\s+/);
    for (const [row, text] of rows) row.hidden = !words.every((word) => text.includes(word));
  });
}
