// The street map, from the tile server that the operator named.
import { TILE, clamp } from "./map-geometry.js";

const MOST_KEPT = 200;

export function tileLayer(address, map) {
  const kept = new Map();

  function tile(z, x, y) {
    const url = address.replaceAll("{z}", z).replaceAll("{x}", x).replaceAll("{y}", y);
    const image = kept.get(url) ?? new Image();
    kept.delete(url);
    kept.set(url, image);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
    if (!image.src) {
      // Tile servers ask which site is calling. They are not told which page.
      image.referrerPolicy = "strict-origin";
      image.onload = () => map.redraw();
      image.src = url;
    }
    return image;
  }

  return (pen) => {
    const z = Math.round(map.zoom);
    const across = 2 ** z;
    const side = Math.ceil(TILE * 2 ** (map.zoom - z));
    const index = (position) => clamp(Math.floor(position * across), 0, across - 1);
    const first = map.positionAt({ x: 0, y: 0 });
    const last = map.positionAt({ x: map.width, y: map.height });
    for (let x = index(first.x); x <= index(last.x); x++) {
      for (let y = index(first.y); y <= index(last.y); y++) {
        const image = tile(z, x, y);
        if (!image.complete || !image.naturalWidth) continue;
        const corner = map.pixelAt({ x: x / across, y: y / across });
        pen.drawImage(image, Math.floor(corner.x), Math.floor(corner.y), side, side);
      }
    }
  };
}
