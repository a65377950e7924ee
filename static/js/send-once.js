// The server does such a thing only once. But the answer to a second tap, "already done", would
// hide the answer to the first.
const sent = new Set();
for (const form of document.querySelectorAll("form[data-send-once]")) {
  form.addEventListener("submit", (event) => {
    if (sent.has(form)) return event.preventDefault();
    sent.add(form);
    setTimeout(() => sent.delete(form), 10_000); // The network may have lost it.
  });
}
addEventListener("pageshow", () => sent.clear());
