"""Greeting, help and small-talk replies."""

from typing import assert_never

from nlrobot.ir.definitions import Lexicon
from nlrobot.ir.statements import Help, InputCorrections, SmallTalk
from nlrobot.language import grammar_files
from nlrobot.language.errors import quote_text
from nlrobot.language.rendering.actions import format_list
from nlrobot.session.replies import Reply

_MAX_LISTED_ITEMS = 5
SUGGESTIONS = (
    "dance",
    "draw a red heart",
    "go to the box",
    "do you see a wall?",
    "turn left whenever you see a wall",
    "move for 60 seconds",
)
_SMALL_TALK_REPLIES = {
    "greeting": f"Hello! Try: {SUGGESTIONS[0]}",
    "thanks": "My pleasure.",
    "name": "I am nlrobot. Tell me what to do, in English.",
    "lesson": "I'm listening. Try: to wiggle, turn left 30 degrees and turn right 30 degrees",
    "game": "It's all part of the game.",
    "no move": "OK, I won't. Say the move that you want.",
    "other": 'OK. Say "help" if you would like ideas.',
}


def format_greeting(description: str) -> str:
    examples_text = "".join(f"\n  {sentence}" for sentence in SUGGESTIONS)
    return f'Hello! I am {description}. Say "help", or "give me a challenge", or try these:{examples_text}'


def make_help_reply(statement: Help | SmallTalk | InputCorrections) -> Reply:
    match statement:
        case Help(topic):
            page = grammar_files.load_table("help")[topic]
            examples_text = "".join(f"\n  {example}" for example in page["examples"])
            return Reply("answer", f"{page['about']} Try:{examples_text}", topic)
        case SmallTalk(category):
            return Reply(
                "ok", _SMALL_TALK_REPLIES.get(category) or grammar_files.load_table("small_talk_replies")[category]
            )
        case InputCorrections(words, alternatives):
            corrections = [f'{quote_text(typed_word)} as "{corrected_word}"' for typed_word, corrected_word in words]
            return Reply("ok", f"I read {format_list(corrections)}." if corrections else "", None, list(alternatives))
        case _:
            assert_never(statement)


def format_resume_message(lexicon: Lexicon, previous_rules: list[str]) -> str:
    names = [quote_text(definition.name) for definition in lexicon]
    names[_MAX_LISTED_ITEMS:] = [f"{len(names) - _MAX_LISTED_ITEMS} more"] * (len(names) > _MAX_LISTED_ITEMS)
    lines = [f"I remember {format_list(names)}."] if names else []
    if previous_rules:
        lines += ["Last time my rules were:", *(f"  {rule}" for rule in previous_rules[:_MAX_LISTED_ITEMS])]
        lines += ["  ..."] * (len(previous_rules) > _MAX_LISTED_ITEMS)
        lines.append('To have them back, say "yes" now or "restore my rules" later.')
    return "\n".join(lines)
