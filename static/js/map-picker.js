// Choosing a spot. The form's own fields hold it, and the map is fetched only when asked for.

const picker = document.querySelector("[data-picker]");
const part = (name) => picker.querySelector(`[data-${name}]`);
const [latitude, longitude, district] = ["latitude", "longitude", "district"].map((name) =>
  document.getElementById(picker.dataset[name]),
);
const status = part("status");
let showSpot = () => {};
let isOutside = false;
let asking;

function typedSpot() {
  const spot = [longitude, latitude].map(({ value }) => parseFloat(value.replace(",", ".").replace("−", "-")));
  return spot.every(Number.isFinite) ? spot : null;
}

function say(sentence, name = "") {
  status.textContent = status.dataset[sentence].replace("{district}", () => name);
  part("remove").hidden = !typedSpot();
}

function write(spot) {
  [longitude.value, latitude.value] = spot ? spot.map((degrees) => degrees.toFixed(6)) : ["", ""];
  latitude.dispatchEvent(new Event("input", { bubbles: true }));
}

function remove() {
  write(null);
  showSpot();
  say("removed");
}

// The page's outlines are simplified, so only the server can say which side of a border a spot is on.
async function nameDistrict(spot) {
  const { signal } = (asking = new AbortController());
  const token = latitude.form.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ longitude: spot[0], latitude: spot[1], csrfmiddlewaretoken: token });
  district.value = "";
  let found;
  try {
    found = (await (await fetch(picker.dataset.ask, { method: "POST", body, signal })).json()).district;
  } catch {
    return; // Saving the form finds the district all the same.
  }
  isOutside = !found;
  if (!found) return say("outside");
  district.value = found.id;
  say("markedIn", found.name);
}

async function open() {
  const [{ drawDot, openMap }, { project, unproject }] = await Promise.all([
    import("./map.js"),
    import("./map-geometry.js"),
  ]);
  const map = await openMap(picker);

  showSpot = () => {
    asking?.abort();
    const spot = typedSpot();
    isOutside = !map.districts.length;
    map.anchor = spot && project(spot);
    map.redraw();
    if (!spot) return say("none");
    if (!map.isShowing(map.pixelAt(map.anchor))) map.look(map.anchor);
    say("marked");
    if (map.districts.length) nameDistrict(spot);
  };
  const mark = (spot) => {
    write(spot);
    showSpot();
  };

  map.onChoose = (position) => mark(unproject(position));
  map.drawDots = (pen, colours) => {
    if (!map.anchor) return [];
    const pixel = map.pixelAt(map.anchor);
    drawDot(pen, pixel, 12, colours.danger, colours.paper);
    drawDot(pen, pixel, 2, colours.paper, colours.paper);
    return [pixel];
  };
  part("locate").hidden = !(isSecureContext && navigator.geolocation);
  part("locate").addEventListener("click", () =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => mark([coords.longitude, coords.latitude]),
      () => say("notFound"),
      { enableHighAccuracy: true, timeout: 15000 },
    ),
  );
  part("open").hidden = true;
  if (typedSpot() && !map.districts.length) map.fit([project(typedSpot())]);
  showSpot();
  map.window.focus();
}

if (status) {
  part("with-script").hidden = false;
  if (typedSpot()) say("marked");
  part("open").addEventListener("click", async ({ currentTarget: button }) => {
    button.disabled = true;
    part("map-failed").hidden = true;
    try {
      await open();
    } catch (error) {
      part("map-failed").hidden = false;
      button.disabled = false;
      throw error;
    }
  });
  part("remove").addEventListener("click", () => {
    remove();
    picker.querySelector(part("open").hidden ? ".map__window" : "[data-open]").focus();
  });
  for (const field of [latitude, longitude]) field.addEventListener("change", () => showSpot());
  // A spot inside an outline would overrule the district just chosen.
  district?.addEventListener("change", () => typedSpot() && !isOutside && remove());
}
