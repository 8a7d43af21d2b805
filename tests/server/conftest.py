import pytest
from hosting import KUHN, hosted, serving
from support import GAMES


@pytest.fixture(scope="session")
def games(request):
    """Kuhn poker and the games that the chosen tests are given as `name`: `-k` then compiles no others."""
    named = {item.callspec.params.get("name") for item in request.session.items if hasattr(item, "callspec")}
    return tuple(name for name in GAMES if name == KUHN or name in named)


@pytest.fixture(scope="session")
def client(tmp_path_factory, games):
    """An app in this process."""
    with hosted(tmp_path_factory.mktemp("app"), games=games) as client:
        yield client


@pytest.fixture(scope="session")
def live(tmp_path_factory, games):
    """`wargym serve` in another process."""
    with serving(tmp_path_factory.mktemp("live"), *(f"--game={name}" for name in games)) as running:
        yield running
