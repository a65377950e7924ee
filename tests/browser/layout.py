"""What axe does not check: focus that cannot be seen, and layout that does not mirror."""

# A browser at 200% on a screen of 1280 by 720 lays pages out at half that size.
ZOOMED = {"viewport": {"width": 640, "height": 360}, "device_scale_factor": 2}

NAME = "(element) => element.cloneNode().outerHTML.slice(0, 140)"

# What is wrong with the focus where it now is, or nothing.
FOCUS_FAULT = f"""() => {{
  const focused = document.activeElement, name = {NAME};
  if (focused === document.body || focused.tabIndex < 0) return "";
  const shapes = [focused, ...(focused.labels ?? [])];
  const isOnTop = (box) => [0.1, 0.5, 0.9].some((share) => {{
    const between = (from, to, most) =>
      Math.max(from, 0) * (1 - share) + Math.min(to, most) * share;
    const top = document.elementFromPoint(
      between(box.left, box.right, innerWidth), between(box.top, box.bottom, innerHeight));
    return shapes.some((shape) => shape.contains(top));
  }});
  if (!shapes.some((shape) => [...shape.getClientRects()].some(isOnTop)))
    return `the focus is out of sight on ${{name(focused)}}`;
  const hasRing = (shape) => [null, "::before", "::after"].some(
    (part) => getComputedStyle(shape, part).outlineStyle !== "none");
  return [...shapes, focused.parentElement].some(hasRing)
    ? "" : `no focus ring on ${{name(focused)}}`;
}}"""

EVERY_FOCUS_FAULT = f"""() => {{
  const controls = document.querySelectorAll(
    "a[href], button, input, select, textarea, summary, [tabindex]");
  return [...controls].filter((control) => control.tabIndex >= 0).map((control) => {{
    control.focus({{ focusVisible: true }});
    return document.activeElement === control ? ({FOCUS_FAULT})() : "";
  }}).filter(Boolean);
}}"""

# Words keep their own order, so only blocks are compared, each within its parent. Whatever sets
# its own direction, such as a map or a curve, is left as it is.
NOT_MIRRORED = f"""() => {{
  const root = document.documentElement, style = getComputedStyle;
  const blocks = [...document.querySelectorAll("body *:not(svg *, option, legend)")].filter(
    (element) => element.checkVisibility() && element.offsetWidth > 1
      && !/inline|contents/.test(style(element).display + style(element.parentElement).display));
  const gaps = (side) => blocks.map((block) => Math.abs(
    block.getBoundingClientRect()[side] - block.parentElement.getBoundingClientRect()[side]));
  const [before, width] = [gaps("left"), root.scrollWidth];
  root.dir = "rtl";
  const after = gaps("right");
  const found = blocks.filter((block, place) => style(block.parentElement).direction === "rtl"
    && Math.abs(before[place] - after[place]) > 2
  ).map((block) => `not mirrored: ${{({NAME})(block)}}`);
  if (root.scrollWidth > width) found.push("scrolls sideways when right to left");
  root.dir = "ltr";
  return found;
}}"""


def sideways_faults(page):
    width = page.viewport_size["width"]
    too_wide = page.evaluate("document.documentElement.scrollWidth") > width
    return [f"scrolls sideways at {width} px"] if too_wide else []


def mirror_faults(page):
    return page.evaluate(NOT_MIRRORED)


def focus_faults(page):
    return page.evaluate(EVERY_FOCUS_FAULT)
