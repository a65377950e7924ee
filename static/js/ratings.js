// Notes how long after the questions appeared each one was last answered.
const questions = document.querySelector("[data-ratings]");
const times = [...questions.querySelectorAll("[name$=_ms]")];
// A page that comes back with an error carries on from the times that it was sent with.
const shownAt = performance.now() - Math.max(0, ...times.map((time) => Number(time.value) || 0));

questions.addEventListener("change", ({ target }) => {
  const time = times.find(({ name }) => name === `${target.name}_ms`);
  time.value = Math.round(performance.now() - shownAt);
});
