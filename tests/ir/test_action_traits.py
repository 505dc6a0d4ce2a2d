"""Consistency of the trait table and the traversals with the action dataclasses."""

from dataclasses import fields
from typing import get_args, get_type_hints

import pytest

from nlrobot.ir import actions as a
from nlrobot.ir.action_traits import ACTION_TRAITS, Timing
from nlrobot.ir.expressions import Operation

ACTION_TYPES = get_args(a.Action)


def annotation_includes(annotation, expected_type):
    return annotation is expected_type or any(
        annotation_includes(type_argument, expected_type) for type_argument in get_args(annotation)
    )


def find_fields(action_type, *expected_types):
    """Return the names of the fields of `action_type` that can hold any of `expected_types`."""
    annotations = get_type_hints(action_type)
    return {
        field.name
        for field in fields(action_type)
        if any(annotation_includes(annotations[field.name], expected_type) for expected_type in expected_types)
    }


@pytest.mark.parametrize("action_type", ACTION_TYPES)
def test_slots_match_expression_fields(action_type):
    assert ACTION_TRAITS[action_type].slots.keys() == find_fields(action_type, Operation, a.Curve)


def test_compound_types_match_types_with_child_actions():
    parent_types = {action_type for action_type in ACTION_TYPES if find_fields(action_type, a.Stop)}
    assert parent_types == {*get_args(a.Compound)}


@pytest.mark.parametrize("action_type", get_args(a.InstantStep))
def test_instant_steps_have_no_duration(action_type):
    traits = ACTION_TRAITS[action_type]
    assert (traits.timing, traits.duration_s) == (Timing.INSTANT, 0)


@pytest.mark.parametrize("action_type", get_args(a.DelegatedStep))
def test_delegated_steps_run_once_per_rule_firing(action_type):
    assert ACTION_TRAITS[action_type].is_one_shot
