// Moves each job's progress bar, and reloads the page when the job ends.

// A reload would cancel the link or form that somebody has just used. After a download they are
// still here, so it is only put off.
let quietUntil = 0;
addEventListener("beforeunload", () => (quietUntil = performance.now() + 10_000));
addEventListener("pageshow", ({ persisted }) => persisted && (quietUntil = 0));

async function poll(card) {
  try {
    const response = await fetch(card.dataset.job, { redirect: "manual" });
    // Signed out, or no longer allowed to look: asking again would not help.
    if (!response.ok && response.status < 500) return;
    const job = await response.json();
    if (job.finished && performance.now() >= quietUntil) return location.reload();
    if (job.percent !== null) card.querySelector("progress").value = job.percent;
  } catch {
    // The server is restarting or the network dropped. The job outlives both.
  }
  setTimeout(poll, 1000, card);
}

for (const card of document.querySelectorAll("[data-job]")) setTimeout(poll, 400, card);
