// Rows are added and moved without saving, so the browser asks before unsaved work is left.
const form = document.querySelector("[data-builder]");
let isUnsaved = form.dataset.builder === "unsaved";
form.addEventListener("input", () => (isUnsaved = true));
form.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
