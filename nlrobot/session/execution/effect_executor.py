"""Applies effects to a session's state. Applying an effect is never rejected, and returns its reply text."""

from functools import partial
from typing import assert_never

from nlrobot.ir import statements as ir
from nlrobot.ir.actions import LEDS, Assign, Drive, SetLights, SetPen, StepSequence, get_motions, get_steps
from nlrobot.ir.conditions import KEYS, evaluate_condition, get_facts
from nlrobot.ir.duration import estimate_duration
from nlrobot.ir.expressions import require_quantity
from nlrobot.language.rendering.actions import COMPASS_POINTS, format_action
from nlrobot.session.execution import commands
from nlrobot.session.execution.game_controller import TOURNAMENT_JOB
from nlrobot.session.execution.script_progress import ScriptTracker
from nlrobot.session.execution.state import SessionState
from nlrobot.session.planning import effects, requests
from nlrobot.session.planning.effects import Effect, GameEffect, HostEffect
from nlrobot.session.planning.handlers.images import render_image
from nlrobot.session.planning.state import DiscourseFocus
from nlrobot.session.queries.explanations import Explainer
from nlrobot.session.queries.past import answer_past_query
from nlrobot.session.queries.robot_state import answer_query
from nlrobot.session.replies import Reply, make_answer
from nlrobot.session.rulebook.rules import Rulebook
from nlrobot.session.rulebook.warnings import format_world_warning


class EffectExecutor:
    def __init__(self, state: SessionState) -> None:
        self._state = state

    def apply_host_effects(self, *host_effects: HostEffect) -> None:
        """Apply effects that come from a front end, and so need no planning and get no reply."""
        with self._state.lock:
            for effect in host_effects:
                self._apply_host_effect(effect)

    def apply_effect(self, effect: Effect, typed: bool) -> Reply | str:
        """Apply `effect`, with the session lock held. `typed` is False for an untimed line of a script."""
        state = self._state
        loop = state.loop
        match effect:
            case Reply():
                return effect
            case ir.Command():
                return self._start_command(effect, typed)
            case requests.CalibrationMove(action, question):
                loop.start(action)
                return Reply("question", question)
            case ir.NegatedCommand(action):
                state.queue.discard_commands(action)
                return commands.cancel_action(loop, action, state.program.get_snapshot())
            case ir.Resume(or_drive):
                tasks = loop.tasks.resumable or loop.tasks.all_interpreters
                if or_drive and not any(task.has_motion for task in tasks):
                    return self._start_command(ir.Command(Drive()), is_typed=False)
                state.queue.resume()
                return commands.resume_commands(loop, bool(state.queue.queued))
            case ir.ChangeSpeed(factor):
                return commands.scale_speed(loop, factor)
            case ir.StopAfter(quantity):
                return commands.schedule_stop(loop, require_quantity(quantity))
            case ir.GiveAnswer(quantity):
                return commands.submit_answer(loop, quantity)
            case ir.SetTimeSpeed(factor):
                self._apply_host_effect(effect)
                return f"Time now goes {'as usual' if factor == 1 else f'{factor:g} times as fast as usual'}."
            case ir.UseRecording(operation):
                return state.recorder.handle_request(operation)
            case effects.SetRecording():
                self._apply_host_effect(effect)
                return "Undone. My recording is as it was before you cleared it."
            case ir.PressKey(key):
                is_monitored = key in loop.monitored_keys
                loop.press_key(key)
                return "" if is_monitored else "No rule uses that key. Try: beep when I press space"
            case ir.SavePicture(subject):
                state.recorder.add_picture(partial(render_image, subject, state.robot.get_scene()))
                return f"Here is the {subject}."
            case ir.ShowPicture():
                return self._show_picture()
            case ir.SetHeading(heading_deg):
                state.robot.set_heading(heading_deg)
                return f"OK, I am facing {COMPASS_POINTS[round(heading_deg / 45)]}."
            case ir.AskWhether() | ir.AskAbout() | ir.AskOutput() | ir.AskValue() | ir.AskDistance():
                return answer_query(effect, loop, state.worlds.current.name)
            case ir.AskDid():
                return answer_past_query(effect, loop, state.program.get_snapshot())
            case ir.AskWhy():
                return Explainer(loop, state.program.get_snapshot()).answer_query(effect)
            case requests.Script(path, lines):
                state.queue.enqueue_script(lines, loop.t)
                state.due_s = max([state.due_s, *(due_s for due_s, _ in state.queue.timed)])
                return f"I've loaded {path}." if lines else f"{path} has no sentences."
            case effects.SetRulebook():
                return self._set_rulebook(effect)
            case effects.SetWorld() | ir.ClearDrawing():
                return self._set_world(effect, typed)
            case requests.Reseed(seed):
                state.jobs.reseed(seed)
                loop.context.gauges.reseed(seed)
            case requests.RestoreGames(match, scores):
                state.games.restore(match, scores)
                state.focus = state.focus._replace(game_is_latest=bool(match and not match.result))
            case requests.Halt() | requests.SetChallengeProgress():
                self._apply_host_effect(effect)
            case effects.DismissMoveQuestion():
                state.games.clear_question()
            case effects.DeferredRequest(request):
                return _format_deferral(request)
            case effects.WriteFile():
                return effect.text
            case ir.UseRobot():
                raise AssertionError("the host applies a robot switch, outside the session lock")
            case ir.Goodbye():
                state.queue.timed.clear()
                self._apply_host_effect(requests.Halt())
                state.exit_requested = True
                return "Goodbye!"
            case _ if isinstance(effect, GameEffect):
                state.games.apply_effect(effect)
            case _:
                assert_never(effect)
        return ""

    def _apply_host_effect(self, effect: HostEffect) -> None:
        state = self._state
        match effect:
            case requests.Halt(permanent, cause):
                self._suspend_queue()
                if permanent:
                    state.queue.discard_queued()
                state.loop.stop(permanent, cause)
            case effects.CancelPending():
                state.queue.timed.clear()
                state.games.clear_question()
            case ir.SetTimeSpeed(factor):
                state.time_speed = state.time_speed and factor
            case effects.LimitSpeed(fraction):
                state.loop.context.max_speed = fraction
            case effects.SetRecording(recording):
                state.recorder.recording = recording
            case effects.SetImages(images):
                state.image_store.images = images
            case effects.SetLearners(learners):
                state.games.learners = learners
            case effects.RestoreInk(scene):
                if state.robot.simulation:
                    state.robot.simulation.restore_marks(scene)
            case requests.SetChallengeProgress(progress):
                state.challenge_progress = progress
            case effects.ClearUndoHistory():
                state.focus = DiscourseFocus(game_is_latest=state.focus.game_is_latest)
            case effects.ResetUser(rulebook):
                self._reset_user(rulebook)
            case _:
                assert_never(effect)

    def _reset_user(self, rulebook: Rulebook) -> None:
        state = self._state
        state.jobs.cancel()
        state.games.restore(None, {})
        state.script_tracker = ScriptTracker(state.loop, state.events)
        state.recorder.clear()
        state.log.clear_entries()
        names = frozenset(definition.name for definition in rulebook.lexicon)
        self._set_rulebook(effects.SetRulebook(rulebook, "", assigned_names=names))
        state.focus, state.last_picture = DiscourseFocus(), ""
        state.loop.start(StepSequence((SetLights(LEDS, False), SetPen(False))))
        state.loop.update()
        state.loop.context.trace.clear()
        state.loop.fact_history.clear()
        state.loop.update()

    def _show_picture(self) -> Reply:
        if not (path := self._state.last_picture):
            return make_answer("I have no picture to show yet.")
        self._state.events.add("shown", path=path)
        return Reply("answer", f"My last picture is {path}.", path)

    def _suspend_queue(self) -> bool:
        """Suspend the queued lines, and return whether a tournament was cancelled."""
        self._state.queue.suspend()
        return self._state.jobs.cancel(TOURNAMENT_JOB)

    def _discard_queued_lines(self) -> str:
        return " I've dropped what was waiting." if self._state.queue.discard_queued() else ""

    def _start_command(self, command: ir.Command, is_typed: bool) -> str:
        """Start `command`. If `is_typed`, a stop suspends the queue and a motion discards it."""
        state, action, note = self._state, command.action, ""
        if is_typed and ir.is_stop_command(command):
            note = " I've called off those games." if self._suspend_queue() else ""
        elif is_typed and get_motions(action):
            note = self._discard_queued_lines()
            state.script_tracker.on_typed_motion()
        state.due_s = max(state.due_s, state.loop.t + estimate_duration(action, state.robot.capabilities).seconds)
        text, error_count = commands.start_action(state.loop, action), state.error_count
        if all(isinstance(step, Assign) for step in get_steps(action)):
            state.loop.update()
            return text if state.error_count > error_count else commands.format_assignments(state.loop, action)
        return text + note

    def _set_rulebook(self, effect: effects.SetRulebook) -> str:
        loop, rule = self._state.loop, effect.added_rule
        loop.load_program(effect.rulebook, effect.assigned_names)
        if effect.rules_may_move is not None:
            loop.tasks.rules_may_move = effect.rules_may_move
        if rule and evaluate_condition(rule.condition, loop.perception.stable_facts):
            return f"{effect.text} That is true right now."
        if rule and get_facts(rule.condition) & KEYS:
            return f"{effect.text} Press it while nothing is typed."
        if rule and loop.robot.simulation:
            return effect.text + format_world_warning(rule, self._state.worlds.current)
        return effect.text

    def _set_world(self, effect: effects.SetWorld | ir.ClearDrawing, is_typed: bool) -> str:
        state, simulation = self._state, self._state.robot.simulation
        assert simulation, "world effects require a simulation"
        if isinstance(effect, ir.ClearDrawing):
            simulation.clear_marks()
            return "I've rubbed out my trail and the ink."
        if effect.restart and state.worlds.current != effect.worlds.current:
            state.on_world_exit(state.worlds)
        state.worlds = effect.worlds
        if effect.restart:
            simulation.reset(effect.worlds.current, effect.reset_odometry)
            state.loop.reset_position()
        simulation.set_world(effect.worlds.current, effect.pose)
        if effect.saved_scene:
            simulation.restore_marks(effect.saved_scene)
        state.loop.perception.stabilise()
        return effect.text + (self._discard_queued_lines() if is_typed and effect.restart else "")


def _format_deferral(request: requests.Request) -> str:
    if isinstance(request, ir.Command):
        return f"After that, I'll {format_action(request.action, first_person=True)}."
    if isinstance(request, ir.PressKey):
        return ""
    if isinstance(request, ir.Resume):
        return "After that, I'll carry on."
    if isinstance(request, ir.Question):
        return "After that, I'll answer you."
    return "Then I'll do the rest."
