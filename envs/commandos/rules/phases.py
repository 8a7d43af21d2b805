"""The course of a turn (C6): play runs on by itself until a seat has something to decide."""

from __future__ import annotations

from ...core import NONE, Log, cite, fill, rule, tell
from .bags import end_mission
from .cards import play_event
from .deeds import comrade, objectives_done
from .deployment import next_stage
from .enemy_fire import shoot_from
from .enemy_moves import move_enemies, reinforce
from .events import Happened
from .harm import eliminate_commando, share_wounds
from .legal import awaits_turn, has_more_to_do
from .pieces import SITE_CELLS, Ending, Size
from .shooting import place_hits
from .state import Decision, Scenario, State, Step
from .stealth import anyone_visible, is_critical, reveal, take_stealth_test


@rule
def ask(state: State, seat: int, decision: int) -> bool:
    state.seat, state.decision = seat, decision
    return True


@rule
def begin_turn(state: State, log: Log) -> None:
    state.turn += 1
    state.step = Step.COMMANDOS
    state.binoculars_used, state.machine_gun_user = False, NONE
    tell(log, Happened.TURN, 6, value=state.turn, detail=state.last_turn)
    for seat in range(state.team_size):
        commando = state.commandos[seat]
        commando.bonus = commando.spent = commando.singles = 0
        commando.ability_used = commando.finished = False
        fill(commando.dropped, False)
    for number in range(state.site_count):
        play_event(state, number, log)


@rule
def settle_dice(state: State, log: Log) -> bool:
    """Place hits, share wounds and take stealth tests. Says whether one of them needs a decision."""
    if state.volley.cell != NONE and place_hits(state, log):
        return ask(state, state.volley.shooter, Decision.PLACE_HIT)
    if state.wound_cell != NONE:
        chooser = share_wounds(state, log)
        if chooser != NONE:
            return ask(state, chooser, Decision.SHARE_WOUND)
    for seat in range(state.team_size):
        if state.commandos[seat].test_dice > 0 and take_stealth_test(state, seat, log):
            return ask(state, seat, Decision.REROLL_TEST)
    return False


@rule
def open_window(state: State, log: Log) -> bool:
    """C9: ask the first commando to whom a window is due, unless it is his own turn anyway."""
    for seat in range(state.team_size):
        if state.commandos[seat].prompted:
            if seat != state.active and has_more_to_do(state, seat):
                cite(log, 9)
                return ask(state, seat, Decision.REACT)
            state.commandos[seat].prompted = False
    return False


@rule
def first_alive(state: State, start: int) -> int:
    """The first seat from `start` on whose commando is not eliminated, or NONE."""
    for offset in range(state.team_size):
        if not state.commandos[comrade(state, start, offset)].eliminated:
            return comrade(state, start, offset)
    return NONE


@rule
def run_commando_phase(state: State) -> bool:
    """C8: each finishes before the next starts, and names him."""
    if state.active != NONE:
        commando = state.commandos[state.active]
        if not commando.finished and has_more_to_do(state, state.active):
            return ask(state, state.active, Decision.ACT)
        commando.finished = True
        state.last_finished, state.active = state.active, NONE
    for seat in range(state.team_size):
        if awaits_turn(state.commandos[seat]):
            return ask(state, first_alive(state, max(state.last_finished, 0)), Decision.NAME_NEXT)
    state.step = Step.REINFORCE
    return False


@rule
def run_shooting(state: State, log: Log) -> None:
    """C30: tile by tile, stopping whenever hits fall due."""
    cells = state.site_count * SITE_CELLS
    while state.next_shooter < cells and state.wound_cell == NONE and state.ending == NONE:
        cell = state.next_shooter
        if cell % SITE_CELLS == 0 and not anyone_visible(state, cell // SITE_CELLS):
            state.next_shooter += SITE_CELLS
            continue
        state.next_shooter += 1
        if state.tiles[cell].figures > 0:
            shoot_from(state, cell, log)
    if state.wound_cell == NONE:
        state.next_shooter, state.step = 0, Step.END


@rule
def clear_the_air(state: State, log: Log) -> None:
    """C44, C49: gas and smoke last until the end of the turn. A large tile then hides nobody."""
    for number in range(state.site_count):
        site = state.sites[number]
        for index in range(site.tile_count):
            tile = state.tiles[site.cells[index]]
            tile.gas = tile.smoke = False
            tile.gun_user = NONE
    for seat in range(state.team_size):
        commando = state.commandos[seat]
        if commando.cell != NONE and state.tiles[commando.cell].size == Size.LARGE and not commando.disguised:
            reveal(state, seat, 49, log)


@rule
def end_turn(state: State, scenario: Scenario, log: Log) -> None:
    """C31 to C33."""
    inside = outside = 0
    for seat in range(state.team_size):
        commando = state.commandos[seat]
        if commando.fading:
            eliminate_commando(state, seat, False, log)
        commando.fading = is_critical(commando)
        if commando.cell != NONE:
            inside += 1
        elif not commando.eliminated:
            outside += 1
    achieved, last_stage = objectives_done(state) and outside > 0, state.stage == scenario.stage_count - 1
    if inside + outside == 0:
        end_mission(state, Ending.ALL_ELIMINATED, 32, log)
    elif achieved and last_stage:
        end_mission(state, Ending.SUCCESS, 32, log)
    elif achieved and inside == 0:
        next_stage(state, scenario, log)
    elif state.turn >= state.last_turn:
        end_mission(state, Ending.OUT_OF_TIME, 32, log)
    else:
        clear_the_air(state, log)
    if state.ending == NONE:
        begin_turn(state, log)


@rule
def run_enemy_step(state: State, scenario: Scenario, log: Log) -> None:
    """C23: reinforce, move, shoot. Then the end phase."""
    if state.step == Step.REINFORCE:
        cite(log, 23)
        state.step = Step.MOVE
        for number in range(state.site_count):
            if state.ending == NONE:
                reinforce(state, state.sites[number], log)
    elif state.step == Step.MOVE:
        state.step = Step.SHOOT
        for number in range(state.site_count):
            move_enemies(state, number, log)
    elif state.step == Step.SHOOT:
        run_shooting(state, log)
    else:
        end_turn(state, scenario, log)


@rule
def proceed(state: State, scenario: Scenario, log: Log) -> None:
    """Go on to the next decision, or to the end of the game."""
    while state.ending == NONE:
        if settle_dice(state, log):
            return
        if first_alive(state, 0) == NONE:
            end_mission(state, Ending.ALL_ELIMINATED, 32, log)
        elif state.next_shooter == 0 and open_window(state, log):
            return
        elif state.step != Step.COMMANDOS:
            run_enemy_step(state, scenario, log)
        elif run_commando_phase(state):
            return
