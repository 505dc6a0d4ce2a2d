"""Builds snapshots of a session."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from nlrobot.ir.actions import LEDS
from nlrobot.ir.conditions import KEYS
from nlrobot.ir.definitions import NamedLocation, Variable, get_variables
from nlrobot.ir.expressions import DISTANCE_GAUGES
from nlrobot.ir.statements import Rule
from nlrobot.language.rendering.actions import format_brief_rule, format_rule_sentence
from nlrobot.runtime.rules.table import RuleTable, rank_entries
from nlrobot.session.execution.game_controller import TOURNAMENT_JOB
from nlrobot.session.execution.state import SessionState
from nlrobot.session.view_model import RuleRow, ViewModel
from nlrobot.world.geometry import offset_point
from nlrobot.world.scene import Scene


class ViewModelBuilder:
    def __init__(self, state: SessionState) -> None:
        self._state = state
        self._refreshed_s = -1.0
        self._row_cache: tuple[RuleTable, tuple[RuleRow, ...]] = (), ()

    def build_state(self) -> dict[str, Any]:
        state, loop = self._state, self._state.loop
        rows, lexicon = self._get_rule_rows(), state.program.get_snapshot().lexicon
        return {
            **self._build_robot_state(),
            "rules": [row.sentence for row in rows],
            "paused": [row.number for row in rows if row.paused],
            "words": [
                definition.name for definition in lexicon if not isinstance(definition, NamedLocation | Variable)
            ],
            "values": {
                variable.name: float(f"{variable.quantity.base_value:.12g}") for variable in get_variables(lexicon)
            },
            "places": {name: [*point] for name, point in loop.context.program.locations.items()},
            "world": state.worlds.current.name,
            "game": state.games.match and state.games.match.to_snapshot(),
        }

    def build_view(self, check_progress: float | None) -> ViewModel:
        state, loop = self._state, self._state.loop
        robot, capabilities = loop.robot, loop.robot.capabilities
        if loop.t >= self._refreshed_s + 1:
            self._refreshed_s = loop.t
            robot.refresh(capabilities.fast_sensors - {capabilities.find_sensor("volts")})
        scene, snapshot = self._build_scene(), loop.perception.read_snapshot()
        readings, tournament_job = snapshot.readings, state.jobs.find_job(TOURNAMENT_JOB)
        return ViewModel(
            state=self.build_state(),
            scene=scene,
            capabilities=capabilities,
            facts={str(fact): bool(value) for fact, value in snapshot.facts.items()},
            brightness=snapshot.brightness,
            volts=readings.get("volts"),
            distances_m={
                name.removeprefix("distance_"): readings[name] for name in DISTANCE_GAUGES if name in readings
            },
            beams=[
                (*offset_point(*scene.pose, *beam[:2]), *offset_point(*scene.pose, *beam[2:]))
                for name, beams in capabilities.beams.items()
                for beam in (beams if readings.get(name) else ())
            ],
            rules=self._get_rule_rows(),
            firing_rules=self._get_firing_rules(),
            beeping=loop.actuators.tone_hz is not None,
            playing=state.grammar_start != "start",
            tournament_progress=tournament_job.fraction_done if tournament_job else None,
            check_progress=check_progress,
            time_speed=state.time_speed or 1,
            rulebook=state.program.get_snapshot(),
            recording=state.recorder.recording,
            recording_version=state.recorder.recording.version,
            keys=sorted(key.removesuffix("_key") for key in loop.monitored_keys & KEYS),
            pen=loop.context.pen,
            locations=dict(scene.world.names) | loop.context.program.locations,
            led_colours=self._get_led_colours(),
            script=state.script_tracker.progress,
            focus=state.focus,
            recorded_row_count=len(state.recorder.recording),
        )

    def update_view(self, view: ViewModel) -> ViewModel:
        """Refresh only the robot state, scene and rule facts of `view`; much faster than a rebuild."""
        loop = self._state.loop
        return view._replace(
            state=view.state | self._build_robot_state(),
            scene=self._build_scene(),
            facts=view.facts | {fact.value: value for fact, value in loop.perception.latest_facts.items()},
            firing_rules=self._get_firing_rules(),
            led_colours=self._get_led_colours(),
        )

    def _get_led_colours(self) -> dict[str, str]:
        switches = self._state.loop.actuators.switches
        return {name: value for name, value in switches.items() if isinstance(value, str)}

    def _build_robot_state(self) -> dict[str, Any]:
        loop = self._state.loop
        x, y, heading, travelled_m, turned_deg, collision_count = loop.robot.get_odometry()
        switches = loop.actuators.switches
        return {
            "t": loop.t,
            "x": round(x, 6) + 0,
            "y": round(y, 6) + 0,
            "heading": round(heading, 6) + 0,
            "travelled": round(travelled_m, 6),
            "turned": round(turned_deg, 6),
            "collisions": collision_count,
            "moving": any(loop.actuators.wheels),
            "leds": {name: bool(switches[name]) for name in LEDS},
            "pen_down": switches["pen"],
        }

    def _build_scene(self) -> Scene:
        loop = self._state.loop
        scene = loop.robot.get_scene()
        return replace(scene, route=(scene.pose[:2], *route)) if (route := loop.route) else scene

    def _get_firing_rules(self) -> list[int]:
        loop = self._state.loop
        keys = {monitor.entry.key for monitor in loop.firing_monitors}
        return [number for number, entry in enumerate(loop.table, 1) if entry.key in keys] if keys else []

    def _get_rule_rows(self) -> tuple[RuleRow, ...]:
        if self._row_cache[0] is not (table := self._state.loop.table):
            ranks = {entry.key: rank for rank, entry in enumerate(rank_entries(table))}
            rows = (
                RuleRow(number, *_format_rule_texts(entry.rule), entry.paused, ranks[entry.key])
                for number, entry in enumerate(table, 1)
            )
            self._row_cache = table, tuple(rows)
        return self._row_cache[1]


@lru_cache(maxsize=256)
def _format_rule_texts(rule: Rule) -> tuple[str, str]:
    return format_rule_sentence(rule), format_brief_rule(rule)
