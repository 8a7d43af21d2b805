"""One server offers several versions of a game."""

from hosting import BET, FIRST, KUHN, PASS, SECOND, hosted, kuhn_view, ok, refused, start


def version_of(client, game, **fields):
    answer = ok(client.post("/v1/look", json={"game": game, "view": kuhn_view(**fields)}))
    return answer["view"]["game_version"]


def test_a_view_goes_on_under_its_own_rules_unless_the_request_names_others(tmp_path):
    with hosted(tmp_path) as client:
        [listed] = ok(client.get("/v1/games"))["games"]
        assert (listed["name"], listed["version"], listed["versions"]) == (KUHN, 1, [0, 1])
        assert [version_of(client, name) for name in (KUHN, f"{KUHN}-v0")] == [1, 0]
        assert [version_of(client, name, game_version=0) for name in (KUHN, f"{KUHN}-v1")] == [0, 1]
        assert "did you mean" in refused(client.post("/v1/new", json={"game": f"{KUHN}-v2"}), 422)


def test_a_match_keeps_its_rules_when_newer_ones_are_offered(tmp_path):
    with hosted(tmp_path, games=(f"{KUHN}-v0",)) as client:
        players = start(client, {"*": "human"})
        ok(players[FIRST].act(1, BET))
    with hosted(tmp_path, games=(f"{KUHN}-v1",)) as players[SECOND].client:
        assert "no longer offers the rules" in refused(players[SECOND].act(2, PASS), 409)
    with hosted(tmp_path) as players[SECOND].client:
        last = ok(players[SECOND].act(2, PASS))
        assert (last["game_version"], last["view"]["position"]["shown"]) == (0, {})


def test_an_older_version_is_not_offered_with_a_later_option(tmp_path):
    with hosted(tmp_path, games=("trench-v0:raid",)) as client:
        [game] = ok(client.get("/v1/games"))["games"]
    assert game["player_options"] == ["turns", "threshold"]
    assert "gas_drives_back" not in game["options"]["properties"]
