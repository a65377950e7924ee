// A link to the page itself drops what follows "#", where a private link keeps its code.
document.querySelector("[data-try-again]").addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});
