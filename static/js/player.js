// A play button and a scrubber for a film. It never starts by itself.
// `show(moment, playing)` draws a moment, which lies between two ticks while the film plays.

export function playWith(button, scrubber, ticksPerSecond, show) {
  const last = Number(scrubber.max);
  let nextFrame = null;

  function pause() {
    cancelAnimationFrame(nextFrame);
    nextFrame = null;
    button.textContent = button.dataset.wordsPlay;
    show(scrubber.valueAsNumber, false);
  }

  function play() {
    const from = scrubber.valueAsNumber < last ? scrubber.valueAsNumber : 0;
    let began;
    function frame(time) {
      began ??= time;
      const moment = Math.min(from + ((time - began) * ticksPerSecond) / 1000, last);
      scrubber.value = Math.ceil(moment);
      show(moment, true);
      if (moment < last) nextFrame = requestAnimationFrame(frame);
      else pause();
    }
    button.textContent = button.dataset.wordsPause;
    nextFrame = requestAnimationFrame(frame);
  }

  button.hidden = false;
  button.addEventListener("click", () => (nextFrame === null ? play() : pause()));
  scrubber.addEventListener("input", pause);
  // Going back to the page restores the scrubber only after scripts have run.
  addEventListener("pageshow", pause);
}
