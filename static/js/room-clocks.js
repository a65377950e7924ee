// Counts down each [data-until], by the server's clock: a device's own may be wrong.

const UNITS = [["day", 86_400], ["hour", 3600]];

function inWords(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? [];
  if (!unit) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const format = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.floor(seconds / size));
}

export function startClocks({ now, left, ending }, warning) {
  const arrivedAt = Date.now() - performance.now() + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
  const ahead = Number(now) * 1000 - arrivedAt;

  function tick() {
    for (const clock of document.querySelectorAll("[data-until]")) {
      const seconds = Math.max(0, Math.round(Number(clock.dataset.until) - (Date.now() + ahead) / 1000));
      clock.textContent = left.replace("{time}", inWords(seconds));
      clock.hidden = false;
      if (!("warn" in clock.dataset)) continue;
      // A screen reader is told once, and not every second.
      const words = seconds <= 60 ? ending : "";
      if (warning.textContent !== words) warning.textContent = words;
      clock.classList.toggle("tag--warning", seconds <= 60);
    }
  }

  tick();
  setInterval(tick, 1000);
  return tick;
}
