"""Somebody with a keyboard, no pointer, and the browser at 200%."""

from playwright.sync_api import expect

from tests.browser.axe import axe_faults
from tests.browser.layout import FOCUS_FAULT, ZOOMED, mirror_faults, sideways_faults

MOST_TABS = 120
AT_EACH_STOP = f"(goal) => [goal === document.activeElement, ({FOCUS_FAULT})()]"
IS_NEW_PAGE = "() => !window.isKnown && (window.isKnown = true)"


class Typist:
    """Reaches everything with Tab. Fails where the focus cannot be seen, or a page is too wide."""

    def __init__(self, open_page, address):
        self.page = open_page(**ZOOMED)
        self.page.goto(address)

    def reach(self, control):
        expect(control).to_be_visible()
        self.page.wait_for_load_state()
        self.check_layout()
        goal = control.element_handle()
        is_behind = goal.evaluate("(goal) => goal.compareDocumentPosition(document.activeElement)")
        key = "Shift+Tab" if is_behind == 4 else "Tab"  # 4 is DOCUMENT_POSITION_FOLLOWING.
        for stop in range(MOST_TABS):
            arrived, fault = goal.evaluate(AT_EACH_STOP)
            # Until a key is pressed, the page may have been scrolled away from the focus.
            assert not (stop and fault), f"{self.page.url}: {fault}"
            if arrived:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}")

    def check_layout(self):
        found = sideways_faults(self.page) + mirror_faults(self.page)
        assert not found, "\n".join([self.page.url, *found])

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def named(self, role, name):
        return self.page.get_by_role(role, name=name)

    def press(self, name):
        self.reach(self.named("button", name).or_(self.named("link", name)).first)
        self.keys("Enter")

    def send(self, name):
        """Press something that leads to another page, and wait for that page."""
        with self.page.expect_navigation():
            self.press(name)

    def write(self, label, text):
        self.reach(self.page.get_by_label(label).first)
        self.keys("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def unfold(self, name):
        self.reach(fold := self.page.locator("summary", has_text=name).first)
        if not fold.evaluate("(fold) => fold.parentElement.open"):
            self.keys("Enter")

    def attach(self, label, file):
        self.reach(self.page.get_by_label(label).first)
        with self.page.expect_file_chooser() as chooser:
            self.keys("Space")
        chooser.value.set_files(file)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path().read_text()

    def tick(self, name):
        self.reach(box := self.named("checkbox", name).first)
        self.keys("Space")
        expect(box).to_be_checked()

    def choose(self, radio):
        """Tab stops once in a group of radio buttons, and the arrows move within it."""
        group = self.page.locator(f"[type=radio][name='{radio.get_attribute('name')}']")
        chosen = group.and_(self.page.locator(":checked"))
        self.reach(chosen if chosen.count() else group.first)
        self.keys("Space")
        for _ in range(group.count()):
            if radio.is_checked():
                return
            self.keys("ArrowDown")
        raise AssertionError(f"The arrows never reach {radio}")

    def select(self, label, steps=1):
        self.reach(self.named("combobox", label).first)
        self.keys(*["ArrowDown"] * steps)

    def sees(self, text):
        expect(self.page.locator("main").get_by_text(text).first).to_be_visible()
        self.check_layout()


class Inspector(Typist):
    """Also runs axe, on each page and after each change that is awaited. Too slow for CI."""

    def check_layout(self):
        super().check_layout()
        if self.page.evaluate(IS_NEW_PAGE):
            found = axe_faults(self.page)
            assert not found, "\n".join([self.page.url, *found])

    def sees(self, text):
        expect(self.page.locator("main").get_by_text(text).first).to_be_visible()
        self.page.wait_for_load_state()
        self.page.evaluate("window.isKnown = false")
        self.check_layout()

    def keeps_focus(self):
        """After a change within the page. Otherwise a screen reader starts again at the top."""
        expect(self.page.locator("main :focus")).to_have_count(1)
