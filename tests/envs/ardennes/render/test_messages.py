"""The words that players read."""

from ardennes.positions import GREEN, PANZERS, Field


def test_actions_and_events_use_real_names():
    field = Field().put(PANZERS, "2508").put(GREEN, "2507").put("423rd Infantry Regiment", "2608")
    field.attacking(PANZERS).do(PANZERS).do("1st SS Panzer Regiment attacks Stavelot")
    assert field.told("attack") == ["1st SS Panzer Regiment attacks Stavelot"]
