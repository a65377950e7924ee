// Adds up the offer being put together, and tells a screen reader when the turn changes.

const bargain = document.getElementById("bargain");
const format = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 1 });
const headline = () => bargain.querySelector("[data-news]").textContent.trim();
let announced = headline();

function addUp() {
  const total = bargain.querySelector("[data-total]");
  if (!total) return;
  const parts = [...bargain.querySelectorAll("[data-worth]")].map((list) => Number(list.dataset.worth.split(" ")[list.selectedIndex]));
  total.querySelector("output").value = format.format(100 * parts.reduce((sum, part) => sum + part));
  total.hidden = false;
}

new MutationObserver(() => {
  addUp();
  if (headline() !== announced) document.getElementById("bargain-news").textContent = announced = headline();
}).observe(bargain, { childList: true });
bargain.addEventListener("change", addUp);
addEventListener("pageshow", addUp);
