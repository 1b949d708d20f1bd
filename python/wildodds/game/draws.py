"""What an answer says about a game's draws, or about the draw that it lacks."""

from wildodds.errors import note
from wildodds.game.fields import Fields
from wildodds.game.presets import PRESETS, USUALLY_DRAWN, preset_of
from wildodds.limits import MOST_DRAWN


def can_draw(game: Fields) -> bool:
    """Whether `draw_rounds` could be set."""
    shows_cards = game.up_cards or game.follow or game.extra_card
    return game.hand_size <= MOST_DRAWN and not game.board_size and not shows_cards


def lacks_its_draw(game: Fields) -> bool:
    return not game.draw_rounds and preset_of(game) in USUALLY_DRAWN


def _advice(game: Fields) -> str:
    if can_draw(game):
        preset = preset_of(game)
        if rounds := preset and PRESETS[preset].fields.get("draw_rounds"):
            return f"Its own rule is --draw-rounds {rounds}."
        return "For one, use --draw-rounds 1, or --game five-card-draw."
    return "Only games such as five-card-draw can have one."


def draw_words(game: Fields) -> list[str]:
    if game.draw_rounds:
        return [
            "Each player sees only their own hand, and makes the hold worth the most against "
            "opponents who do the same. Nobody folds."
        ]
    if lacks_its_draw(game):
        return [f"This game is usually played with a draw, and has none here. {_advice(game)}"]
    return []


def note_undrawn_price(game: Fields) -> None:
    note(f"Call or fold takes it that no opponent draws, as this game has no draw. {_advice(game)}")
