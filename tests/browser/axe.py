"""axe, in the light theme and the dark."""

import json

from axe_playwright_python.base import AXE_SCRIPT

AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

# Preloading would fetch stylesheets in a way that the page itself never does.
RUN = """async (options) => ({ violations: (await axe.run(
  { ...options, resultTypes: ["violations"], preload: false })).violations })"""

# Measuring contrast is four fifths of axe's work, and most text looks like text measured before.
# A look is all that decides the contrast of an element's own text: ink, size and what is behind.
RUN_ON_NEW_LOOKS = """async ([rules, known]) => {
  const passed = new Set(JSON.parse(known)), before = passed.size;
  const behind = new Map(), looks = new Map(), links = [];
  for (const element of document.querySelectorAll("html, body, body *")) {
    const style = getComputedStyle(element);
    const paint = [style.backgroundColor, style.backgroundImage, style.opacity].join();
    const mayOverlap = style.position !== "static" || element instanceof SVGElement;
    behind.set(element, (behind.get(element.parentElement) ?? "")
      + (paint === "rgba(0, 0, 0, 0),none,1" ? "" : paint)
      + (mayOverlap ? `<${element.localName} ${element.classList}>` : ""));
    const hasText = element.matches("input, select, textarea") ? element.value
      && !element.matches(":disabled, [type=checkbox], [type=radio], [type=range]")
      : [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (!element.checkVisibility()) continue;
    // An underlined link stands out from its sentence whatever the colours.
    if (element.matches("a[href]") && style.display === "inline"
      && style.textDecorationLine === "none") links.push(element);
    if (hasText && element.getBoundingClientRect().bottom + scrollY > 0
      && !element.closest(".visually-hidden")) looks.set(element, [behind.get(element),
      style.color, style.fontSize, style.fontWeight, style.textShadow].join());
  }
  const violations = [];
  // First one element of each look, then the rest of any look that this did not settle.
  for (const oneOfEach of [true, false]) {
    const unknown = [...looks].filter(([, look]) => !passed.has(look));
    const include = oneOfEach
      ? [...links, ...new Map(unknown.map((pair) => pair.toReversed())).values()]
      : unknown.map(([element]) => element);
    if (!include.length) break;
    const result = await axe.run(
      { include }, { runOnly: rules, elementRef: true, selectors: false, preload: false });
    violations.push(...result.violations);
    const measured = (results) => results.find(({ id }) => id === "color-contrast")?.nodes ?? [];
    for (const { element } of measured(result.passes)) passed.add(looks.get(element) ?? "");
    // axe cannot tell what is behind the text of a drawing, however often it is asked.
    for (const { element } of measured(result.incomplete))
      if (element instanceof SVGElement) passed.add(looks.get(element) ?? "");
    for (const element of include) looks.delete(element);
  }
  return JSON.stringify({ violations, passed: [...passed].slice(before) });
}"""


def load(page):
    """Unlike `page.evaluate`, this lets Chromium keep the compiled script from page to page."""
    if not page.evaluate("'axe' in window"):
        session = page.context.new_cdp_session(page)
        session.send("Runtime.evaluate", {"expression": f"{AXE_SCRIPT};null"})
        session.detach()


def described(theme, result):
    return [
        f"{theme}, {rule['id']}: {node['html'][:200]} {node['failureSummary']}"
        for rule in result["violations"]
        for node in rule["nodes"]
    ]


def axe_faults(page, good_looks=None):
    """With a set for `good_looks`, text that looks as some has passed is not measured again."""
    load(page)
    found = []
    # Only colours differ between the themes, so the other rules are run once.
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        if good_looks is None:
            result = page.evaluate(RUN, {"runOnly": COLOUR_RULES})
        else:
            known = json.dumps(list(good_looks))  # Playwright is slow to pass many small values.
            result = json.loads(page.evaluate(RUN_ON_NEW_LOOKS, [COLOUR_RULES, known]))
            good_looks.update(result["passed"])
        found += described(theme, result)
    others = {"runOnly": AXE_RULES, "rules": {rule: {"enabled": False} for rule in COLOUR_RULES}}
    return found + described("light", page.evaluate(RUN, others))
