"""Writes the order of Omaha hands that the package ships. `python dev.py order` runs it."""

from wildodds.engine.running import Run
from wildodds.game.game import Game
from wildodds.questions.ranges.larger.orders import (
    OMAHA_DEALS,
    OMAHA_FILE,
    hand_text,
    sampled_order,
)


def omaha_order() -> bytes:
    """One hand of each class, a line each, best first."""
    order = sampled_order(Game.preset("omaha"), 1, Run.read({}), OMAHA_DEALS)
    return "".join(f"{hand_text(order, place)}\n" for place in range(order.classes)).encode()


if __name__ == "__main__":
    OMAHA_FILE.write_bytes(omaha_order())
