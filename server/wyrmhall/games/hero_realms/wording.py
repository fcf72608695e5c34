"""Generates card text and questions from the cards' effects."""

from wyrmhall.games.hero_realms.cards import RESOURCES, Ability, Step

_PER = {
    "champion": "champion you have in play",
    "other_champion": "other champion you have in play",
    "other_guard": "other guard you have in play",
    "other_wild": "other Wild card you have in play",
}
_PLACES = {"deck_top": "on top of your deck", "hand": "into your hand"}


def _cards(step: Step) -> str:
    if step.count == 0:
        return "as many"
    if step.count == 1:
        return "a card"
    return f"{'up to ' if step.optional else ''}{step.count} cards"


def _phrase(step: Step) -> str:
    kind = "card" if step.only == "any" else step.only
    if step.op in RESOURCES:
        return f"gain {step.count} {step.op}" + (f" per {_PER[step.per]}" if step.per else "")
    match step.op:
        case "choose":
            return " or ".join(map(_phrase, step.options))
        case "draw" | "discard":
            return f"{step.op} {_cards(step)}"
        case "sacrifice":
            return f"sacrifice {_cards(step)} from your hand or discard pile"
        case "force_discard":
            return "make an opponent discard a card"
        case "stun":
            return "stun an enemy champion"
        case "prepare":
            return "prepare one of your champions"
        case "recover":
            return f"return a {kind} from your discard pile to the top of your deck"
        case "next_acquire":
            return f"the next {kind} you buy this turn goes {_PLACES[step.to]}"
        case "bequeath":
            return "leave one of your cards to your emperor"
    raise ValueError(f"no wording for the step {step.op!r}")


def sentence(step: Step) -> str:
    text = ("you may " if step.optional else "") + _phrase(step)
    if step.then:
        text += f"; if you do, {_phrase(step.then)}"
    return f"{text[0].upper()}{text[1:]}."


def text(ability: Ability) -> str:
    return " ".join(map(sentence, ability))


def _keywords(step: Step) -> str:
    if step.op in RESOURCES:
        per = step.per.replace("_", " ").replace("wild", "Wild")
        return f"gain {step.count} {step.op}" + (f" per {per}" if per else "")
    match step.op:
        case "choose":
            return " or ".join(map(_keywords, step.options))
        case "draw" | "discard" | "sacrifice":
            return f"{step.op} {step.count or 'as many'}"
        case "force_discard":
            return "foe discards"
        case "recover":
            return f"recover a {'card' if step.only == 'any' else step.only}"
        case "next_acquire":
            bought = "buy" if step.only == "any" else step.only
            return f"next {bought} to {'hand' if step.to == 'hand' else 'deck'}"
    return step.op


def brief(ability: Ability) -> str:
    """An ability in a few words, for a small card."""
    words = ", ".join(
        ("may " if step.optional else "")
        + _keywords(step)
        + (f", then {_keywords(step.then)}" if step.then else "")
        for step in ability
    )
    return words[0].upper() + words[1:]
