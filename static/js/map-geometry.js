// The map's arithmetic. Positions are Web Mercator, with the world as a square of side 1.

export const TILE = 256;
export const MAX_ZOOM = 18;
const RADIANS = Math.PI / 180;
const MAX_LATITUDE = 85.0511;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function project([longitude, latitude]) {
  const tangent = Math.tan(clamp(latitude, -MAX_LATITUDE, MAX_LATITUDE) * RADIANS);
  return { x: longitude / 360 + 0.5, y: 0.5 - Math.asinh(tangent) / (2 * Math.PI) };
}

export function unproject({ x, y }) {
  return [(x - 0.5) * 360, Math.atan(Math.sinh((0.5 - y) * 2 * Math.PI)) / RADIANS];
}

export function boundsOf(positions) {
  const box = { left: 1, top: 1, right: 0, bottom: 0 };
  for (const { x, y } of positions) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return positions.length ? box : { left: 0, top: 0.2, right: 1, bottom: 0.7 };
}

// Whether a ray from the position crosses the rings an odd number of times.
export function isInside({ x, y }, rings) {
  let inside = false;
  for (const ring of rings) {
    ring.forEach((a, index) => {
      const b = ring.at(index - 1);
      if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) inside = !inside;
    });
  }
  return inside;
}

// Groups that are at least `gap` apart, each at its first member. Each cell of a grid lists the
// groups that could reach into it, which keeps the time linear.
export function gather(points, gap) {
  const cells = new Map();
  const groups = [];
  const key = (column, row) => column * 2 ** 26 + row;
  for (const point of points) {
    const column = Math.floor(point.x / gap);
    const row = Math.floor(point.y / gap);
    let group = nearest(cells.get(key(column, row)) ?? [], point, gap);
    if (!group) {
      group = { x: point.x, y: point.y, members: [] };
      groups.push(group);
      for (const across of [-1, 0, 1]) {
        for (const down of [-1, 0, 1]) {
          const cell = key(column + across, row + down);
          if (!cells.has(cell)) cells.set(cell, []);
          cells.get(cell).push(group);
        }
      }
    }
    group.members.push(point);
  }
  return groups;
}

export function nearest(candidates, { x, y }, within) {
  let found;
  for (const candidate of candidates) {
    const distance = Math.hypot(candidate.x - x, candidate.y - y);
    if (distance < within) [found, within] = [candidate, distance];
  }
  return found;
}
