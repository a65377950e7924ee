// The map page: dots, gathered where they are close, and what is at the one that was tapped.
import { MAX_ZOOM, TILE, gather, nearest, project } from "./map-geometry.js";
import { drawDot, fetchJson, openMap } from "./map.js";

const GAP = 48;
const REACH = 28;
const MOST_LISTED = 8;
const STREET_ZOOM = 15;

const holder = document.querySelector("[data-map-page]");
const panel = holder.querySelector("[data-chosen]");
const figure = new Intl.NumberFormat(document.documentElement.lang);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function describe(members, isListed) {
  const heading = panel.dataset.heading.replace("{number}", figure.format(members.length));
  const item = ({ href, title, status }) =>
    element("li", {}, element("a", { href }, title), " ", status ? element("span", { className: "tag" }, status) : "");
  const body = isListed
    ? element("ul", { className: "plain-list" }, ...members.map(item))
    : element("p", {}, panel.dataset.more);
  panel.replaceChildren(element("strong", {}, heading), body);
  panel.scrollIntoView({ block: "nearest" });
}

function addDots(map, { points: rows, linkStart, statuses }) {
  const points = rows.map(([longitude, latitude, ref, title, status]) => ({
    ...project([longitude, latitude]), ref, title, status: statuses[status], href: `${linkStart}${ref}/`,
  }));
  const byZoom = new Map();
  let chosen = new Set();

  // Gathered by half steps of zoom, so that dots hold still while the map moves.
  function groups() {
    const zoom = Math.floor(map.zoom * 2) / 2;
    if (!byZoom.has(zoom)) byZoom.set(zoom, gather(points, GAP / (TILE * 2 ** zoom)));
    return byZoom.get(zoom);
  }

  map.drawDots = (pen, colours) =>
    groups().flatMap((group) => {
      const pixel = map.pixelAt(group);
      if (!map.isShowing(pixel, GAP)) return [];
      const count = group.members.length;
      const radius = count > 1 ? 9 + 3 * figure.format(count).length : 9;
      if (group.members.some((point) => chosen.has(point))) drawDot(pen, pixel, radius + 5, colours.paper, colours.ink);
      drawDot(pen, pixel, radius, colours.accent, colours.paper);
      pen.fillStyle = colours["on-accent"];
      if (count > 1) pen.fillText(figure.format(count), pixel.x, pixel.y + 1);
      return [pixel];
    });

  map.onChoose = (position, byKeyboard) => {
    const group = nearest(groups(), position, byKeyboard ? Infinity : REACH / map.scale);
    map.anchor = group ?? position;
    if (!group) return;
    const isListed = group.members.length <= MOST_LISTED || map.zoom >= MAX_ZOOM;
    chosen = new Set(isListed ? group.members : []);
    if (isListed) map.redraw();
    else {
      const closer = map.zoom + 1;
      map.fit(group.members, MAX_ZOOM);
      map.look(map.centre, Math.max(map.zoom, closer));
    }
    describe(group.members, isListed);
  };

  function find(ref) {
    const point = points.find((each) => String(each.ref) === ref);
    if (!point) return;
    chosen = new Set([point]);
    map.anchor = point;
    // With no streets behind it, a dot makes sense only beside the borders.
    const around = map.drawTiles ? [] : map.districtsAt(point).flatMap(({ polygons }) => polygons.flat(2));
    map.fit([point, ...around], STREET_ZOOM);
    describe([point], true);
    map.window.scrollIntoView({ block: "nearest" });
  }

  for (const button of document.querySelectorAll("[data-find]")) {
    button.hidden = false;
    button.addEventListener("click", () => find(button.dataset.find));
  }
  panel.querySelector(".hint")?.removeAttribute("hidden");
  // A spot on the wrong continent must not shrink the city to a speck.
  if (!map.districts.length) map.everything = points;
  const district = map.districts.find(({ name }) => name === holder.dataset.district);
  map.fit(district ? district.polygons.flat(2) : map.everything);
  find(holder.dataset.proposal);
}

try {
  const address = holder.dataset.points;
  const [map, data] = await Promise.all([openMap(holder), address && fetchJson(address)]);
  if (data) addDots(map, data);
} catch (error) {
  holder.querySelector("[data-map-failed]").hidden = false;
  throw error;
}
