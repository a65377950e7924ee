// A QR code or a mailed link carries the code after "#", which a browser never sends to a server.
// It is only filled in: a mail scanner that runs scripts still presses no button. A change of
// language loads the page again, so those links carry the code on.
function takeCode() {
  const code = location.hash.slice(1);
  if (!/^[0-9A-Z-]{16,19}$/i.test(code)) return;
  history.replaceState(null, "", location.pathname);
  document.querySelector('[name="code"]').value = code;
  document.querySelector("[data-from-link]").hidden = false;
  for (const link of document.querySelectorAll(".languages a")) link.hash = code;
}
takeCode();
addEventListener("hashchange", takeCode);
