// A box with data-ticks="NAME" sets every box of that name in its form.
for (const master of document.querySelectorAll("[data-ticks]")) {
  const boxes = [...master.form.querySelectorAll(`input[name="${master.dataset.ticks}"]`)];
  master.closest("label").hidden = false;
  master.form.addEventListener("change", ({ target }) => {
    if (target === master) for (const box of boxes) box.checked = master.checked;
    master.checked = boxes.every((box) => box.checked);
  });
}
