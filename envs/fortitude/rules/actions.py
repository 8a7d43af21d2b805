"""The action ids."""

from __future__ import annotations

from ...core import Moves, rule
from .boards import CELL_NAMES, COMPASS, DIRECTIONS, SITES, SQUARES, Site, holds
from .state import COURIERS, SLOTS, Stance

# A spy's orders: a step in each direction, on whichever board it is, and then these.
MISSION, FIGHT, CROSS, RETURN = range(DIRECTIONS, DIRECTIONS + 4)
ORDERS = RETURN + 1
# A courier's moves: diagonally north, straight, and diagonally south.
LANES, STRAIGHT = 3, 1

PASS = 0
FIRST_ORDER = 1
FIRST_COURIER = FIRST_ORDER + SLOTS * ORDERS
FIRST_SQUARE = FIRST_COURIER + COURIERS * LANES
FIRST_SITE = FIRST_SQUARE + SQUARES
FIRST_SLOT = FIRST_SITE + SITES
FIRST_STANCE = FIRST_SLOT + SLOTS
NO = FIRST_STANCE + len(Stance)
YES = NO + 1

NAMES = (
    "pass",
    *(
        f"spy {slot + 1} {order}"
        for slot in range(SLOTS)
        for order in (*COMPASS, "mission", "fight", "cross", "return")
    ),
    *(f"courier {each + 1} {lane}" for each in range(COURIERS) for lane in ("north", "straight", "south")),
    *(f"square {name}" for name in CELL_NAMES),
    *(f"site {site.name.lower()}" for site in Site),
    *(f"german spy {slot + 1}" for slot in range(SLOTS)),
    *(stance.name.lower() for stance in Stance),
    "no",
    "yes",
)
MAX_CHOICES = 1 + SLOTS * (DIRECTIONS + 1)


@rule
def offer_if(moves: Moves, action: int, legal: bool) -> None:
    """As `offer`, without a branch: mispredicted ones would be most of the cost of listing moves."""
    count = moves.count
    moves.actions[count] = action
    moves.count = count + int(legal)


@rule
def offer_squares(moves: Moves, closed: int) -> None:
    for cell in range(SQUARES):
        offer_if(moves, FIRST_SQUARE + cell, not holds(closed, cell))


@rule
def order_action(spy: int, order: int) -> int:
    return FIRST_ORDER + spy % SLOTS * ORDERS + order


@rule
def split_order(side: int, action: int) -> tuple[int, int]:
    """The spy that an action is for, and its order."""
    return side * SLOTS + (action - FIRST_ORDER) // ORDERS, (action - FIRST_ORDER) % ORDERS


@rule
def split_courier_move(side: int, action: int) -> tuple[int, int]:
    """The courier that an action is for, and its lane."""
    return side * COURIERS + (action - FIRST_COURIER) // LANES, (action - FIRST_COURIER) % LANES
