"""A person at the web page: they have a mouse or a finger, and use only what the page shows."""

import os
from pathlib import Path

from hosting import Player, ok

TIMEOUT_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}

# Where to click next on the way to an action, and whether that click plays it.
NEXT_CLICK = """({ id, text, piece, to }) => {
  const find = (selector) => [...document.querySelectorAll(selector)];
  const plain = (words) => words.toLowerCase().replaceAll("_", " ");
  const plays = (spot) => plain(spot.getAttribute("aria-label")).includes(plain(text));
  const [element] = [
    ...find(`#menu:not([hidden]) [data-action="${id}"], #buttons [data-action="${id}"]`),
    ...find("#menu:not([hidden]) [data-select]").filter((button) => button.dataset.select === piece),
    ...find(".spot").filter((spot) => [to, piece].includes(spot.dataset.spot) && plays(spot)),
    ...find(".spot").filter((spot) => spot.dataset.spot === piece),
  ];
  if (!element) return null;
  if (!element.dataset.spot) element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  const under = document.elementsFromPoint(...point);
  const reached = under.includes(element) && under[0].closest(element.dataset.spot ? "#map" : "button");
  return { point, covered: !reached };
}"""
MOST_CLICKS = 6


class Visitor:
    """One browser profile. It notes every console error, and every request to another server."""

    def __init__(self, context, server):
        self.server, self.faults = server, []
        self.page = page = context.new_page()
        page.set_default_timeout(TIMEOUT_MS)
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._check_address)
        self._touch = page.viewport_size == PHONE["viewport"]

    def _check_address(self, request):
        if not request.url.startswith((f"{self.server.url}/", "data:", "blob:")):
            self.faults.append(request.url)

    def choose(self, game, scenario=None, options=(), seat=None, others=None):
        """Fill in the lobby's form."""
        page = self.page
        page.goto(self.server.url)
        page.check(f"[name=game][value={game}]")
        if scenario:
            page.check(f"[name=scenario][value='{scenario}']")
        for name, value in options:
            page.click(".options:not([open]) summary")
            page.fill(f"[data-option={name}]", str(value))
            page.click(".options summary")
        page.wait_for_selector("#start:enabled")
        if seat is not None:
            page.check(f"[name=seat][value='{seat}']")
        for chip in page.locator(f"#players [value='{others}']").all():
            chip.check()

    def start(self, seed=None):
        """Press the button. The page never names a seed, so one is slipped into its request."""

        def seeded(route):
            route.continue_(post_data={**route.request.post_data_json, "seed": seed})

        self.page.route("**/v1/matches", seeded)
        self.page.click("#start")
        self.page.wait_for_selector(".table[data-move]")
        self.page.unroute("**/v1/matches")

    def seats(self):
        """This browser's seats in the open match, for asking the server what really happened."""
        match = self.page.url.rpartition("=")[2]
        held = self.page.evaluate("JSON.parse(localStorage['wargym.v1.matches'])")[match]
        return {seat: Player(self.server.client, match, token) for seat, token in held["tokens"].items()}

    def wait_for_turn(self, after=0):
        """Wait until the page asks for a move later than `after`, or shows the result."""
        self.page.locator(f".table[data-ready=true]:not([data-move='{after}'])").wait_for()

    def perform(self, action):
        """Play an action from the board, its menu or the buttons; never from the list of all moves."""
        for _ in range(MOST_CLICKS):
            click = self.page.evaluate(NEXT_CLICK, action)
            assert click, f"nothing on the page leads to {action}"
            if click["covered"]:
                self.page.click("#zoom-fit")
                click = self.page.evaluate(NEXT_CLICK, action)
            move = self.page.evaluate("document.querySelector('.table').dataset.move")
            (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*click["point"])
            if not self.page.evaluate(
                "s => !!document.querySelector(s)", f"[data-ready=true][data-move='{move}']"
            ):
                return self.wait_for_turn(after=move)
        raise AssertionError(f"{MOST_CLICKS} clicks did not play {action}")

    def play(self, choose, most=10_000):
        """Play what `choose` picks, to the end or for `most` moves. Gives the actions by move number."""
        seats, played = self.seats(), {}
        self.wait_for_turn()
        while len(played) < most:
            seen = next(iter(seats.values())).look(since=2**30)
            if seen["done"]:
                break
            if not seen["actions"]:
                seen = seats[seen["to_act"]].look(since=2**30)
            action = choose(seen)
            self.perform(action)
            played[seen["move"]] = action["id"]
        return played

    def record(self):
        return ok(next(iter(self.seats().values())).request("GET", "/record"))

    def photograph(self, name):
        """With WARGYM_SCREENSHOTS set to a folder, keep a picture of the page."""
        if folder := os.environ.get("WARGYM_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}-{'phone' if self._touch else 'desktop'}.png")
