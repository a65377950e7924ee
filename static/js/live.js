// Keeps each [id][data-follow] element as the server would now draw it. See docs/rooms.md.

const WITH_SOCKET = 20_000;
const WITHOUT_SOCKET = 4000;
const SHORTEST_GAP = 1000;

function follow({ id, dataset, innerHTML: drawn }) {
  let socket, timer, busy, again;
  let failures = 0;

  // Nothing is redrawn under somebody who is filling it in.
  const isInUse = (element) =>
    [...element.querySelectorAll("textarea, input")].some((field) =>
      ["checkbox", "radio"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue,
    ) || document.activeElement.matches(`#${id} select`);
  // The token of a form is masked anew each time.
  const gist = (html) => html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

  function redraw(element, fresh) {
    if (gist(fresh.innerHTML) === gist(drawn) || isInUse(element)) return;
    drawn = fresh.innerHTML;
    const controls = () => [...element.querySelectorAll("a, button, summary, input, select, textarea")];
    const name = (node) => [node.id, node.href, node.form?.getAttribute("action"), node.value, node.textContent].join();
    const focused = element.contains(document.activeElement) && name(document.activeElement);
    const unfolded = [...element.querySelectorAll("details[open] > summary")].map(name);
    element.replaceChildren(...fresh.childNodes);
    for (const summary of element.querySelectorAll("summary")) {
      if (unfolded.includes(name(summary))) summary.parentElement.open = true;
    }
    controls().find((node) => name(node) === focused)?.focus({ preventScroll: true });
    window.htmx?.process(element);
  }

  async function refresh() {
    if (busy) return void (again = true);
    clearTimeout(timer);
    busy = true;
    again = false;
    try {
      const response = await fetch(location.href, { redirect: "manual", signal: AbortSignal.timeout(30_000) });
      if (response.status < 500) {
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        const fresh = page.getElementById(id);
        if (!fresh) return location.replace(location.pathname + location.search);
        redraw(document.getElementById(id), fresh);
      }
    } catch {
      // The server is restarting or the network dropped.
    }
    await new Promise((resolve) => setTimeout(resolve, SHORTEST_GAP));
    busy = false;
    const usual = socket.readyState === WebSocket.OPEN ? WITH_SOCKET : WITHOUT_SOCKET;
    timer = setTimeout(refresh, again ? 0 : usual);
  }

  function connect() {
    socket = new WebSocket(location.origin.replace("http", "ws") + dataset.follow);
    socket.onmessage = () => {
      failures = 0;
      refresh();
    };
    socket.onclose = () => {
      if (!failures) refresh();
      setTimeout(connect, Math.min(1000 * 2 ** failures++, 60_000) * (0.5 + Math.random()));
    };
  }

  connect();
  timer = setTimeout(refresh, WITHOUT_SOCKET);
}

document.querySelectorAll("[id][data-follow]").forEach(follow);
