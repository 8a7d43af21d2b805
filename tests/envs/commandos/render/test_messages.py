import pytest

from wargym import envs
from wargym.envs.commandos.render.messages import narrate
from wargym.envs.commandos.rules.components import Task
from wargym.envs.commandos.rules.events import EVENTS
from wargym.envs.core import Report, blank


@pytest.mark.parametrize("kind", dict(EVENTS.kinds))
def test_every_kind_of_event_has_a_sentence(kind):
    report = blank(Report)
    report.kind = list(dict(EVENTS.kinds)).index(kind)
    report.origin = Task.STEAL  # The third argument of `taken`: nobody takes what is to be destroyed.
    phrase = narrate(EVENTS.read(report), envs.load("commandos").setup)
    assert phrase.kind == kind and phrase.text and "None" not in phrase.text
