"""The web page, in Chromium."""

import json
import random

import pytest
from browsing import DESKTOP, PHONE, TIMEOUT_MS, Visitor
from hosting import BET, FIRST, KUHN, PASS, SECOND, program, serving, short
from playwright.sync_api import expect, sync_playwright
from support import GAMES, game_of

from wargym import agents, arena

BOARD_GAMES = [name for name in GAMES if name != KUHN]
QUIET = ["--disable-gpu", "--disable-quic"]
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, live):
    """Makes visitors, and fails the test if any of them met a fault."""
    visitors = []

    def visitor(device=DESKTOP, server=live, motion="reduce"):
        visitors.append(Visitor(browser.new_context(**device, reduced_motion=motion), server))
        return visitors[-1]

    yield visitor
    faults = [fault for each in visitors for fault in each.faults]
    for each in visitors:
        each.page.context.close()
    assert faults == []


def chooser(name, seed):
    """The script's action, or now and then any other, so that rare kinds are clicked too."""
    game, luck = game_of(short(name)), random.Random(seed)
    script = agents.load("scripted", game)

    def choose(seen):
        wanted = script.act(game.view_from_json(seen["view"]), seen["move"])
        scripted = next(action for action in seen["actions"] if action["id"] == wanted)
        return luck.choice(seen["actions"]) if luck.random() < 0.3 else scripted

    return choose


def sit_down(visitor, name, seat):
    visitor.choose(*short(name), seat=game_of(short(name)).seats[seat], others="easy")
    visitor.photograph(f"lobby-{name}")
    visitor.start(seed=7)
    visitor.page.select_option("#pace select", "0")


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_each_game_is_played_to_its_end_by_clicking(visit, name):
    visitor, choose = visit(), chooser(name, 0)
    sit_down(visitor, name, -1)
    played = visitor.play(choose, most=25)
    visitor.photograph(name)
    played |= visitor.play(choose)
    visitor.photograph(f"end-{name}")

    record = arena.GameRecord(**visitor.record())
    moments, seat = enumerate(arena.replay(record, events=False), 1), len(record.agents) - 1
    assert played == {move: each.action for move, each in moments if each.state.seat == seat}
    won = record.result.returns[seat] > 0
    expect(visitor.page.locator("#status")).to_have_text("Victory" if won else "Defeat")
    told = next(iter(visitor.seats().values())).look(since=0)["events"]
    assert visitor.page.locator("#log li").count() == len(told)
    faces = [str(face) for event in told for face in event["dice"]]
    assert visitor.page.locator("#log .die").all_text_contents() == faces


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_each_game_is_played_by_touch_on_a_phone(visit, name):
    visitor = visit(PHONE)
    sit_down(visitor, name, 0)
    assert visitor.play(chooser(name, 1), most=5)
    visitor.photograph(name)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


@pytest.mark.parametrize("name", ["ardennes"])
def test_the_map_pans_and_zooms_and_a_drag_is_not_a_move(visit, name):
    visitor = visit()
    sit_down(visitor, name, 0)
    visitor.wait_for_turn()
    page, move = visitor.page, visitor.page.get_attribute(".table", "data-move")

    def window():
        return [float(each) for each in page.get_attribute("#map > svg", "viewBox").split()]

    page.click("#zoom-fit")
    whole = window()
    page.mouse.move(450, 400)
    page.mouse.wheel(0, -600)
    expect(page.locator("#map > svg")).not_to_have_attribute(
        "viewBox", page.evaluate("w => w.join(' ')", whole)
    )
    close = window()
    assert close[2] < whole[2] / 2
    page.mouse.down()
    page.mouse.move(350, 400, steps=2)
    page.mouse.up()
    assert window()[0] > close[0]
    assert window()[1:] == pytest.approx(close[1:])
    page.keyboard.press("0")
    assert window() == whole
    assert page.get_attribute(".table", "data-move") == move


@pytest.mark.parametrize("name", ["trench"])
def test_the_keyboard_alone_plays_and_the_enemys_moves_are_marked(visit, name):
    visitor = visit(motion="no-preference")
    sit_down(visitor, name, 0)
    page = visitor.page
    visitor.wait_for_turn()
    page.locator("#pace select").blur()
    page.keyboard.press("Escape")
    first = page.locator(".spot:focus").get_attribute("data-spot")
    page.keyboard.press("ArrowDown")
    second = page.locator(".spot:focus").get_attribute("data-spot")
    assert first != second
    for _ in range(60):
        move = page.get_attribute(".table", "data-move")
        page.keyboard.press("Enter")
        if page.locator("#menu").is_visible():
            page.keyboard.press("Enter")
        visitor.wait_for_turn(after=move)
        if page.locator("#log .theirs.fresh").count():
            break
    assert second in page.locator("#log .mine").first.text_content()
    assert page.locator("#log .theirs.fresh").count()
    assert page.locator(".trails *").count()


def test_hint_rules_reload_and_the_record(visit):
    visitor = visit()
    page = visitor.page
    visitor.choose(KUHN, seat=SECOND, others="hard")
    visitor.start(seed=7)
    visitor.wait_for_turn()
    log = page.locator("#log").text_content()
    assert "Second is dealt" in log
    assert "First is dealt" not in log

    page.click("#log .rule >> nth=0")
    expect(page.locator("#rules .cited")).to_contain_text("K1")
    page.keyboard.press("Escape")
    page.reload()
    expect(page.locator("#log")).to_have_text(log)
    page.click(".home")
    page.click("#unfinished a")
    visitor.wait_for_turn()

    page.keyboard.press("h")
    advised = int(page.get_attribute("#advice .advised", "data-action"))
    page.click("#advice .advised")
    with page.expect_download() as saving:
        page.click("#record")
    record = json.loads(saving.value.path().read_text())
    assert record == visitor.record()
    assert (record["agents"], record["actions"][1]) == (["hard", "human"], advised)


def test_a_friend_joins_by_a_link_that_works_once(visit):
    host, friend, latecomer = visit(), visit(PHONE), visit()
    host.choose(KUHN, seat=FIRST, others="friend")
    host.start()
    link = host.page.input_value(".invitation input")
    host.photograph("invitation")
    friend.page.goto(link)
    expect(friend.page.locator("#status")).to_have_text("Waiting for First…")
    expect(host.page.locator(".invitation")).to_have_count(0)
    host.page.keyboard.press(str(BET + 1))
    friend.page.tap(f"#buttons [data-action='{PASS}']")
    expect(host.page.locator("#status")).to_have_text("Victory")
    expect(friend.page.locator("#status")).to_have_text("Defeat")

    latecomer.page.goto(link)
    expect(latecomer.page.locator("#notice")).to_contain_text("already used")
    assert "403" in latecomer.faults.pop()


def test_two_bots_are_watched_from_either_side(visit):
    visitor = visit()
    visitor.choose(KUHN, seat="", others="medium")
    visitor.start(seed=7)
    expect(visitor.page.locator("#status")).to_contain_text(" wins")
    assert "Second is dealt" not in visitor.page.locator("#log").text_content()
    visitor.page.click("#seats button >> nth=1")
    expect(visitor.page.locator("#log")).to_contain_text("Second is dealt")


def test_the_page_asks_for_the_key_shows_names_as_text_and_outlives_a_restart(visit, tmp_path):
    scenario = tmp_path / "own.toml"
    scenario.write_text('name = "<img src=x>"\nante = 1\nbet = 1\n')
    arguments = ["--game", f"{KUHN}:{scenario}", "--agent", "scripted", "--api-key", "sesame"]
    with serving(tmp_path, *arguments) as server:
        visitor = visit(server=server)
        page = visitor.page
        page.goto(server.url)
        page.fill("#key input", "sesame")
        page.keyboard.press("Enter")
        visitor.start(seed=7)
        visitor.wait_for_turn()
        expect(page.locator(".table h1 small")).to_have_text("<img src=x>")
        assert "401" in visitor.faults.pop()
        assert visitor.faults == []
    page.click(f"#buttons [data-action='{BET}']")
    expect(page.locator("#status")).to_have_text("Reconnecting…")
    with serving(tmp_path, *arguments, "--port", server.url.rpartition(":")[2]):
        expect(page.locator("#record")).to_be_visible()
    assert page.locator("#log li", has_text="First bets").count() == 1
    assert all("net::ERR_" in fault for fault in visitor.faults)
    visitor.faults.clear()
