"""The web page, in Chromium; and one game in Firefox."""

import json
import re
import subprocess

import pytest
from browsing import DESKTOP, IN_PAGE, PHONE, TIMEOUT_MS, Visitor, accessibility_faults, node_package, seating
from hosting import BET, FIRST, KUHN, PASS, SECOND, ok, program, serving, short, short_rules
from playwright.sync_api import expect, sync_playwright
from support import GAMES, ROOT, game_of

from wargym import arena

BOARD_GAMES = [name for name in GAMES if name != KUHN]
QUIET = ["--disable-gpu", "--disable-quic"]
# A step costs a tenth of a second or more, so the longer games are cut to their first turns.
CUTS = {
    "commandos": {"turns = 9": "turns = 3"},
    "ardennes": {"last_day = 18": "last_day = 16", "[-6, -8]": "[]", "[10, 18]": "[]"},
}
expect.set_options(timeout=TIMEOUT_MS)


def rules_of(name):
    cut = {"scenario": "cut"} if name in CUTS else {"options": {"turns": 1}} if name == "trench" else {}
    return short_rules(name) | cut


@pytest.fixture(scope="module")
def live(tmp_path_factory, games):
    folder, offers = tmp_path_factory.mktemp("browser"), []
    for name in (each for each in games if each != KUHN):
        game = game_of(short(name))
        offer = game.scenario
        if name in CUTS:
            text = (game.spec.folder / f"{game.scenario}.toml").read_text("utf-8")
            for old, new in CUTS[name].items():
                assert old in text
                text = text.replace(old, new)
            (offer := folder / f"{name}.toml").write_text(f'name = "cut"\n{text}', "utf-8")
        offers += [f"--game={game.id}:{offer}", *[f"--game={game.id}:campaign"] * (name == "ardennes")]
    with serving(folder, *offers, *(f"--agent={each}" for each in ("easy", "hard", "scripted"))) as running:
        yield running


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A server whose lobby has one small board to draw."""
    with serving(
        tmp_path_factory.mktemp("small"), f"--game={KUHN}", "--agent=easy", "--agent=hard"
    ) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, request):
    """Makes visitors, and fails the test if any of them met a fault."""
    visitors, usual = [], request.getfixturevalue("live" if "name" in request.fixturenames else "small")

    def visitor(device=DESKTOP, server=usual, motion="reduce"):
        visitors.append(Visitor(browser.new_context(**device, reduced_motion=motion), server))
        return visitors[-1]

    yield visitor
    faults = [fault for each in visitors for fault in each.faults]
    for each in visitors:
        each.page.context.close()
    assert faults == []


def check_the_end(player, played, shown):
    """The page played what the record holds, and shows the whole log and the seat's own verdict."""
    seen, record = player.look(since=0), arena.GameRecord(**ok(player.request("GET", "/record")))
    seats = [at for at, agent in enumerate(record.agents) if agent == "human"]
    moments = enumerate(arena.replay(record, events=False), 1)
    assert played == {str(move): each.action for move, each in moments if each.state.seat in seats}
    outcome = seen["situation"]["outcome"]
    assert shown["verdict"] == {"won": "Victory", "lost": "Defeat"}[outcome["result"]]
    assert (shown["why"], shown["events"]) == (outcome["text"], len(seen["events"]))
    assert sorted(shown["dice"]) == sorted(str(face) for event in seen["events"] for face in event["dice"])


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("name", BOARD_GAMES)
def test_each_game_is_played_to_its_end(visit, name, device):
    visitor, game = visit(device), game_of(short(name))
    seat = "*" if game.spec.cooperative and device is DESKTOP else game.seats[device is DESKTOP]
    visitor.sit({"*": "scripted", seat: "human"}, **rules_of(name), seed=7)
    opening = visitor.play(most=8)
    if BOARD_GAMES.index(name) % 2 == (device is PHONE):
        assert accessibility_faults(visitor.page) == []
    rest = visitor.play()
    assert opening["byBoard"] + rest["byBoard"] > 0
    check_the_end(
        visitor.player(), opening["played"] | rest["played"], visitor.page.evaluate("visitor.ending()")
    )


@pytest.mark.parametrize("name", ["commandos"])
def test_a_game_is_played_to_its_end_in_firefox(live, name):
    address, script, player = seating(
        live, {"commando_0": "human", "*": "scripted"}, **rules_of(name), seed=7
    )
    command = [program("node"), ROOT / "tests" / "firefox.mjs", node_package("puppeteer-core").parent]
    command += [program("firefox-esr"), address, script + IN_PAGE]
    done = subprocess.run(command, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr
    told = json.loads(done.stdout)
    assert told["faults"] == []
    check_the_end(player, told["played"], told["shown"])


@pytest.mark.parametrize("name", ["ardennes"])
def test_the_campaign_fits_a_phone_and_a_drag_is_not_a_pick(visit, name):
    visitor = visit(PHONE)
    visitor.sit({"german_0": "human", "*": "scripted"}, game=name, scenario="campaign", seed=7)
    visitor.play(most=4)
    page = visitor.page

    def window():
        return [float(each) for each in page.get_attribute(".frame > svg", "viewBox").split()]

    close, (x, y) = window(), visitor.point_at(".frame")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y, steps=2)
    page.mouse.up()
    assert window()[0] < close[0]
    assert window()[1:] == pytest.approx(close[1:])
    assert page.locator("#cancel, .tip .entry").count() == 0
    page.get_by_role("button", name="Fit").tap()
    assert window()[2] > 4 * close[2]
    page.get_by_role("button", name="Fit").tap()
    visitor.touch(".frame")
    expect(page.locator("#cancel, .tip .entry").first).to_be_visible()


@pytest.mark.parametrize("name", ["trench"])
def test_from_the_lobby_a_slip_plays_nothing_and_the_keyboard_plays_all(visit, name):
    visitor = visit()
    page = visitor.page
    visitor.choose(*short(name), seat="attacker_0", others="easy")
    assert page.locator("[data-option]").evaluate_all("all => all.map(each => each.dataset.option)") == [
        "turns",
        "threshold",
        "gas_drives_back",
    ]
    assert accessibility_faults(page) == []
    visitor.start(seed=7, briefed=False)
    expect(page.locator("dialog .aim")).to_contain_text("by the end of turn 2")
    page.click("#begin")
    visitor.wait_for_turn()
    move = visitor.move()

    page.mouse.dblclick(*visitor.point_at("[data-cell=a2]"))
    expect(page.locator(".choice[aria-pressed=true]")).to_contain_text(re.compile(r"\(A\d+\) enters at a2"))
    page.keyboard.press("Escape")
    assert (page.locator("#confirm").count(), visitor.move()) == (0, move)
    page.mouse.move(*visitor.point_at("[data-cell=d3]"))
    expect(page.locator(".tip")).to_contain_text("Wire")

    for key in ("b", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".tip")).to_contain_text("a2 · Start line")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    visitor.wait_for_turn(after=move)
    expect(page.locator(".log .event").last).to_contain_text("a2")
    expect(page.locator(".choice:focus")).to_have_count(1)
    page.keyboard.press("u")
    expect(page.locator(".log .event").last).to_contain_text("Attacker takes back a move")
    expect(page.locator(".frame [data-piece=officer]")).to_have_count(0)

    page.keyboard.press("1")
    move = visitor.move()
    page.dblclick("#confirm")
    visitor.wait_for_turn(after=move)
    assert (page.locator("#confirm").count(), visitor.move()) == (0, move + 1)


@pytest.mark.parametrize("name", ["commandos"])
def test_harm_needs_its_own_button_and_the_enemys_phase_is_shown_step_by_step(visit, name):
    visitor = visit(motion="no-preference")
    page = visitor.page
    visitor.sit({"*": "human"}, **rules_of(name), seed=2)
    # The sapper lays his TNT, and walks back to it.
    first, second = visitor.players()
    turn = ["choose_commando", "lay_tnt", "move", "move", "pass", "move", "move", "pass", "choose_commando"]
    for player, kind in zip([first, *[second] * 4, *[first] * 4], turn, strict=True):
        seen = player.look()
        ok(player.act(seen["move"], [each["id"] for each in seen["actions"] if each["kind"] == kind][-1]))
    page.evaluate("localStorage['wargym.v1.pace'] = -1; localStorage['wargym.v1.confirms'] = false")
    page.reload()
    visitor.wait_for_turn()
    move = visitor.move()
    visitor.touch(".frame [data-piece=commando_1]")
    expect(page.locator(".tip")).to_contain_text("Sapper")
    for _ in range(2):
        page.click(".choice[data-harms]")
    expect(page.locator("#confirm")).to_contain_text("Do it anyway")
    assert visitor.move() == move
    page.click("#cancel")

    while not page.locator("#next").count():
        page.click(".choice[data-action]:not([data-harms])")
        page.wait_for_selector("#next, .match[data-ready=true]")
    expect(page.locator(".who")).to_have_text("The game")
    step = page.inner_text(".body")
    assert page.locator(".log .event").last.get_attribute("style") is None
    page.click("#next")
    expect(page.locator(".body")).not_to_have_text(step, use_inner_text=True)
    page.click("#skip")
    page.click("#again")
    expect(page.locator(".body")).to_have_text(step, use_inner_text=True)


def test_hint_rules_reload_the_end_the_review_and_a_rematch(visit):
    visitor = visit()
    page = visitor.page
    visitor.choose(KUHN, seat=SECOND, others="hard")
    visitor.start(seed=7)
    visitor.wait_for_turn()
    log = page.locator(".log").text_content()
    assert "Second player is dealt" in log
    assert "First player is dealt" not in log

    page.click(".log .rule >> nth=0")
    expect(page.locator(".rulebook .cited")).to_contain_text("K1")
    page.keyboard.press("Escape")
    page.reload()
    expect(page.locator(".log")).to_have_text(log)
    page.click(".home")
    expect(page.locator("#unfinished a")).to_contain_text("First player: Hard bot · Second player: You")
    page.click("#unfinished a")
    visitor.wait_for_turn()

    page.keyboard.press("h")
    advised = int(page.get_attribute(".choice[aria-pressed=true]", "data-action"))
    page.click("#confirm")
    with page.expect_download() as saving:
        page.click("#record")
    record = json.loads(saving.value.path().read_text())
    assert record == visitor.record()
    assert (record["agents"], record["actions"][1]) == (["hard", "human"], advised)
    assert accessibility_faults(page) == []

    page.click("#review")
    expect(page.locator(".who")).to_have_text("Review · Second player")
    expect(page.locator(".alternatives li", has_text="(played)")).to_have_count(1)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".who")).to_have_text("Review · First player")
    page.click("#leave")
    page.select_option(".again select", "easy")
    page.click("#swap")
    expect(page.locator("dialog h2")).to_have_text("You play First player")
    assert visitor.player().look()["players"] == {FIRST: "human", SECOND: "easy"}
    page.goto(visitor.server.url)
    expect(page.locator("#finished li")).to_have_count(1)


def test_a_friend_joins_despite_a_lost_answer_and_is_told_of_a_rematch_and_a_resignation(visit):
    host, friend, latecomer = visit(), visit(PHONE), visit()
    # Over plain HTTP there is no clipboard API.
    host.page.add_init_script("delete Navigator.prototype.clipboard")
    host.choose(KUHN, seat=FIRST, others="friend")
    host.start()
    link = host.page.input_value(".invitation input")
    host.page.click(".invitation button")
    expect(host.page.locator("#notice")).to_have_text("The link is copied")

    friend.page.route("**/join", lambda route: (route.fetch(), route.abort()), times=1)
    friend.page.goto(link)
    friend.page.tap("#begin")
    assert "net::ERR_" in friend.faults.pop()
    expect(friend.page.locator(".who")).to_have_text("Waiting for First player")
    expect(host.page.locator(".invitation")).to_have_count(0)
    latecomer.page.goto(link)
    expect(latecomer.page.locator("#notice")).to_contain_text("already used")
    assert "403" in latecomer.faults.pop()

    host.perform(BET)
    friend.perform(PASS)
    expect(host.page.locator(".prompt")).to_have_text("Victory")
    expect(friend.page.locator(".prompt")).to_have_text("Defeat")
    expect(friend.page.locator(".secrets")).to_have_text(re.compile("First player: (jack|queen|king)"))
    host.page.click("#swap")
    host.page.click("#begin")
    friend.page.get_by_text("Go to the rematch").tap()
    friend.page.tap("#begin")
    expect(friend.page.locator(".who")).to_have_text("Your move · First player")

    host.page.click(".home")
    host.page.click("#unfinished button")
    for verb in ("Abandon", "Resign"):
        host.page.get_by_role("button", name=verb, exact=True).click()
    expect(friend.page.locator(".why")).to_have_text("Your opponent resigned.")


def test_a_match_that_is_not_found_keeps_its_seat_and_one_can_resign(visit):
    visitor = visit()
    page = visitor.page
    visitor.sit({FIRST: "human", SECOND: "easy"}, game=KUHN)
    page.route("**/v1/matches/*", lambda route: route.fulfill(status=404, json={"detail": "no such match"}))
    page.reload()
    expect(page.locator("#unfinished a")).to_contain_text("Not found on this server")
    page.unroute("**/v1/matches/*")
    page.click("#unfinished a")
    for button in ("#menu", "#resign", "dialog .danger"):
        page.click(button)
    expect(page.locator(".why")).to_have_text("You resigned.")
    assert all("404" in fault for fault in visitor.faults)
    visitor.faults.clear()


def test_two_bots_are_paused_and_watched_from_either_side(visit):
    visitor = visit()
    page = visitor.page
    visitor.choose(KUHN, seat="", others="easy")
    page.route(
        "**/v1/matches",
        lambda route: route.continue_(post_data={**route.request.post_data_json, "pace": None}),
    )
    page.click("#start")
    expect(page.locator(".prompt")).to_have_text("The bots are paused")
    assert "Second player is dealt" not in page.locator(".log").text_content()
    page.select_option("#side", SECOND)
    expect(page.locator(".log")).to_contain_text("Second player is dealt")
    page.click("#resume")
    expect(page.locator(".prompt")).to_contain_text("Victory for")


def test_a_game_with_no_catalogue_is_played_from_its_picture(visit):
    def without_data(route):
        answer = route.fetch().json()
        route.fulfill(json=answer | {"situation": None, "revealed": None, "steps": []})

    visitor = visit()
    page = visitor.page
    page.route(re.compile(r"/v1/(new|matches/.*\?)"), without_data)
    visitor.choose(KUHN, seat=FIRST, others="easy")
    visitor.start(seed=7)
    expect(page.locator(".frame svg svg")).to_contain_text("Unseen card")
    visitor.perform(BET)
    expect(page.locator(".prompt")).to_have_text(re.compile("Victory|Defeat"))
    page.click("#review")
    expect(page.locator(".played")).to_contain_text("Bet")
    page.unroute_all(behavior="ignoreErrors")


def test_the_page_asks_for_the_key_shows_names_as_text_and_outlives_a_restart(visit, tmp_path):
    scenario = tmp_path / "own.toml"
    scenario.write_text('name = "<img src=x>"\nante = 1\nbet = 1\n')
    arguments = ["--game", f"{KUHN}:{scenario}", "--agent", "scripted", "--api-key", "sesame"]
    with serving(tmp_path, *arguments) as server:
        visitor = visit(server=server)
        page = visitor.page
        page.goto(server.url)
        page.fill("dialog input", "sesame")
        page.keyboard.press("Enter")
        visitor.start(seed=7)
        visitor.wait_for_turn()
        expect(page.locator("h1 span")).to_have_text("<img src=x>")
        assert "401" in visitor.faults.pop()
        assert visitor.faults == []
    visitor.perform(BET)
    expect(page.locator(".prompt")).to_have_text("Reconnecting…")
    with serving(tmp_path, *arguments, "--port", server.url.rpartition(":")[2]):
        expect(page.locator("#record")).to_be_visible()
    assert page.locator(".log .event", has_text="First player bets").count() == 1
    assert all("net::ERR_" in fault for fault in visitor.faults)
    visitor.faults.clear()


def test_the_page_names_no_game():
    sources = [*(ROOT / "server" / "web").iterdir(), *(ROOT / "arena" / "report" / "web").rglob("*")]
    texts = [each.read_text("utf-8").lower() for each in sources if each.suffix in (".js", ".css", ".html")]
    assert texts and not [name for name in GAMES for text in texts if name in text]
