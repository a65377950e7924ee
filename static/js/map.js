// Districts on a canvas that can be moved and zoomed. A page adds its own dots.
import { MAX_ZOOM, TILE, boundsOf, clamp, isInside, project } from "./map-geometry.js";
import { listen } from "./map-gestures.js";
import { tileLayer } from "./map-tiles.js";

const PADDING = 24;
const LEAST_STEP = 2;
const CLOSEST_FIT = 16;
const COLOURS = ["paper", "ink", "line-strong", "accent", "accent-wash", "on-accent", "danger"];

export async function fetchJson(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.json();
}

export async function openMap(holder) {
  const frame = holder.querySelector("[data-map]");
  return new CityMap(frame, await fetchJson(frame.dataset.map));
}

class CityMap {
  centre = { x: 0.5, y: 0.5 };
  zoom = 0;
  scale = TILE;
  // A position that the zoom buttons keep in the middle, so that nobody has to drag.
  anchor = null;
  onChoose = () => {};
  // Draws the page's dots, and returns their pixels.
  drawDots = () => [];
  #isDue = false;

  constructor(frame, { districts, tiles }) {
    this.districts = districts.map((district) => {
      const polygons = district.polygons.map((rings) => rings.map((ring) => ring.map(project)));
      return { ...district, polygons, label: project(district.label), box: boundsOf(polygons.flat(2)) };
    });
    this.everything = this.districts.flatMap((district) => district.polygons.flat(2));
    this.drawTiles = tiles && tileLayer(tiles.url, this);
    const credit = frame.querySelector("[data-credit]");
    credit.textContent = tiles?.attribution ?? "";
    credit.hidden = !tiles;
    frame.hidden = false;
    this.canvas = frame.querySelector("canvas");
    this.window = this.canvas.parentElement;
    this.fit(this.everything);

    listen(this.window, this);
    for (const button of frame.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => {
        const isAnchored = this.anchor && this.isShowing(this.pixelAt(this.anchor));
        this.look(isAnchored ? this.anchor : this.centre, this.zoom + Number(button.dataset.zoom));
      });
    }
    frame.querySelector("[data-show-all]").addEventListener("click", () => this.fit(this.everything));
    new ResizeObserver(() => this.redraw()).observe(this.window);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
  }

  pixelAt({ x, y }) {
    const { centre, scale } = this;
    return { x: (x - centre.x) * scale + this.width / 2, y: (y - centre.y) * scale + this.height / 2 };
  }

  positionAt({ x, y }) {
    const { centre, scale } = this;
    return { x: (x - this.width / 2) / scale + centre.x, y: (y - this.height / 2) / scale + centre.y };
  }

  isShowing({ x, y }, margin = 0) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  districtsAt(position) {
    return this.districts.filter(({ polygons }) => polygons.some((rings) => isInside(position, rings)));
  }

  look({ x, y }, zoom = this.zoom) {
    this.centre = { x: clamp(x, 0, 1), y: clamp(y, 0, 1) };
    this.zoom = clamp(zoom, 0, MAX_ZOOM);
    this.scale = TILE * 2 ** this.zoom;
    this.redraw();
  }

  fit(positions, closest = CLOSEST_FIT) {
    this.#measure();
    const { left, top, right, bottom } = boundsOf(positions);
    const scale = Math.min(
      (this.width - 2 * PADDING) / (right - left),
      (this.height - 2 * PADDING) / (bottom - top),
    );
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.look(middle, Math.min(Math.log2(scale / TILE), closest));
  }

  moveBy(across, down) {
    this.look(this.positionAt({ x: this.width / 2 - across, y: this.height / 2 - down }));
  }

  zoomBy(steps, about = { x: this.width / 2, y: this.height / 2 }) {
    const held = this.positionAt(about);
    this.look(this.centre, this.zoom + steps);
    const now = this.pixelAt(held);
    this.moveBy(about.x - now.x, about.y - now.y);
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #measure() {
    this.width = this.window.clientWidth;
    this.height = this.window.clientHeight;
  }

  #draw() {
    this.#measure();
    this.canvas.width = this.width * devicePixelRatio;
    this.canvas.height = this.height * devicePixelRatio;
    const pen = this.canvas.getContext("2d");
    const style = getComputedStyle(this.window);
    const colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    pen.font = `600 14px ${style.fontFamily}`;
    this.drawTiles?.(pen);
    this.#drawBorders(pen, colours);
    this.#drawNames(pen, colours, this.drawDots(pen, colours));
  }

  #districtsInView() {
    const first = this.positionAt({ x: 0, y: 0 });
    const last = this.positionAt({ x: this.width, y: this.height });
    return this.districts.filter(
      ({ box }) => box.right > first.x && box.left < last.x && box.bottom > first.y && box.top < last.y,
    );
  }

  #drawBorders(pen, colours) {
    Object.assign(pen, { fillStyle: colours["accent-wash"], strokeStyle: colours["line-strong"], lineWidth: 1.5 });
    const borders = new Path2D();
    for (const rings of this.#districtsInView().flatMap((district) => district.polygons)) {
      const path = new Path2D();
      for (const ring of rings) {
        let last = this.pixelAt(ring[0]);
        path.moveTo(last.x, last.y);
        for (const position of ring) {
          const next = this.pixelAt(position);
          if (Math.abs(next.x - last.x) + Math.abs(next.y - last.y) < LEAST_STEP) continue;
          path.lineTo(next.x, next.y);
          last = next;
        }
        path.closePath();
      }
      if (!this.drawTiles) pen.fill(path, "evenodd");
      borders.addPath(path);
    }
    pen.stroke(borders);
  }

  // A name moves up or down within its district to clear dots and other names, and is left out if it cannot.
  #drawNames(pen, colours, dots) {
    Object.assign(pen, { fillStyle: colours.ink, strokeStyle: colours.paper, lineWidth: 4 });
    const taken = dots.map((dot) => ({ ...dot, half: 16 }));
    for (const { name, label, box, polygons } of this.#districtsInView()) {
      const { x, y: middle } = this.pixelAt(label);
      const half = pen.measureText(name).width / 2 + 2;
      if (half > (box.right - box.left) * this.scale) continue;
      const isHome = (y) => polygons.some((rings) => isInside(this.positionAt({ x, y }), rings));
      const isClear = (y) => taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 18);
      const y = [0, -8, 8, -16, 16, -24, 24, -32, 32].map((shift) => middle + shift).find((y) => isClear(y) && isHome(y));
      if (y === undefined) continue;
      taken.push({ x, y, half });
      pen.strokeText(name, x, y);
      pen.fillText(name, x, y);
    }
  }
}

export function drawDot(pen, { x, y }, radius, fill, edge) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: 2 });
  pen.fill();
  pen.stroke();
}
