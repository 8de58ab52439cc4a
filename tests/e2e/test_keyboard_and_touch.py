"""The decoder lesson from start to end, by keyboard alone and by touch on a phone."""

from playwright.sync_api import expect

from kavra_grader.files.lesson import load_lesson
from tests.e2e.pages import reach, send
from tests.support import decoder
from tests.support.site import ROOT

SPECS = load_lesson(ROOT / "lessons/transformers/decoder.yaml").questions
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


class Keyboard:
    def __init__(self, page):
        self.keys = page.keyboard

    def go_to(self, target):
        is_after = "it => it.compareDocumentPosition(document.activeElement) & 4"
        key = "Shift+Tab" if target.evaluate(is_after) else "Tab"
        for _ in range(80):
            if target.evaluate("it => it === document.activeElement"):
                return
            self.keys.press(key)
        raise AssertionError(f"Tab never reaches {target}")

    def press(self, target):
        self.go_to(target)
        self.keys.press("Enter")

    def choose(self, option):
        self.go_to(option.locator("xpath=ancestor::fieldset").locator("input").first)
        self.keys.press("Space")
        for _ in range(8):
            if not option.is_checked():
                self.keys.press("ArrowDown")

    def fill(self, field, text):
        self.go_to(field)
        self.keys.type(text)

    def write(self, question, program):
        self.go_to(question.locator("[data-reset]"))
        expect(question.locator(".ace_editor")).to_be_visible()
        self.press(question.locator(".ace_scroller"))
        self.keys.press("Control+a")
        self.keys.insert_text(program)
        self.keys.press("Escape")


class Finger:
    def press(self, target):
        target.tap()

    choose = press

    def fill(self, field, text):
        field.tap()
        field.fill(text.replace(".", ","))

    def write(self, question, program):
        question.locator("[data-plain]").check()
        question.locator("textarea[name]").fill(program)


def answer(hand, question, spec):
    right = spec.right_answer()
    if spec.type == "choice":
        (option,) = (option for option in spec.options if option.correct)
        hand.choose(question.locator(f"[value='{option.token}']"))
    elif spec.type in ("blank", "matrix"):
        texts = right if spec.type == "blank" else [cell for row in right for cell in row]
        for field, text in zip(question.get_by_role("textbox").all(), texts, strict=True):
            hand.fill(field, text)
    elif spec.type == "match":
        for left, partner in spec.pairs:
            hand.press(question.locator(f"[name='{left.token}'] + .slot"))
            hand.press(question.locator(f".tray [value='{partner.token}']"))
    elif spec.type == "order":
        first, second, *rest = spec.lines
        for line in [second, first, spec.distractors[0], *rest]:
            hand.press(question.locator(f".tray [value='{line.token}']"))
        hand.press(question.locator("[data-move='out']").nth(2))
        hand.press(question.locator("[data-move='-1']").nth(1))
    else:
        hand.write(question, right)
    hand.press(question.locator("[value=submit]"))
    expect(question.locator(".outcome")).to_have_attribute("data-verdict", "correct")


def finish(page, hand):
    steps = page.locator(".stage").all()
    for step in steps:
        expect(step).to_be_visible()
        for question in step.locator(".question").all():
            answer(hand, question, SPECS[question.get_attribute("id")])
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        if step is not steps[-1]:
            hand.press(step.locator("[data-continue]"))
    expect(page.locator(".finished")).to_be_visible()
    page.reload()
    expect(page.locator("[data-solved-count]")).to_have_text("10")


def test_by_keyboard_alone(site, open_page):
    page = open_page(site)
    page.goto(decoder.LESSON)
    finish(page, Keyboard(page))


def test_by_touch_on_a_phone_in_turkish(site, open_page):
    page = open_page(site, locale="tr-TR", **PHONE)
    page.goto(decoder.LESSON)
    finish(page, Finger())


def middle(element, down=0.5):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] * down}


def test_matching_by_a_mouses_drag(site, open_page):
    page = open_page(site, viewport={"width": 1000, "height": 1200})
    page.goto(decoder.LESSON)
    question = reach(page, "attention-kinds")
    for left, partner in SPECS["attention-kinds"].pairs:
        slot = question.locator(f"[name='{left.token}'] + .slot")
        question.locator(f".tray [value='{partner.token}']").drag_to(slot)
    send(question, "correct")


def test_ordering_by_a_fingers_drag_which_a_reload_keeps(site, open_page):
    page = open_page(site, **PHONE | {"viewport": {"width": 375, "height": 1900}})
    page.goto(decoder.LESSON)
    question, spec = reach(page, "block-order"), SPECS["block-order"]
    screen = page.context.new_cdp_session(page)

    def drag(piece, target, down=0.5):
        start, end = middle(piece.locator(".grip")), middle(target, down)
        moves = [
            ("touchStart", [start]),
            ("touchMove", [end]),
            ("touchMove", [end]),
            ("touchEnd", []),
        ]
        for kind, points in moves:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    sequence, rows = question.locator(".sequence"), question.locator(".sequence li")
    first, second, *rest = spec.lines
    for count, line in enumerate([second, spec.distractors[0], first, *rest], 1):
        drag(question.locator(f".tray [value='{line.token}']"), sequence, 0.99)
        expect(rows).to_have_count(count)
    drag(rows.nth(1), question.locator(".tray"))
    drag(rows.nth(1), rows.nth(0), 0.1)
    page.reload()
    expect(rows.locator(".text")).to_have_text([line.text.own for line in spec.lines])
    send(question, "correct")
