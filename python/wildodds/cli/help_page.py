"""A command's options in sections, which come in one order on every page."""

import click

_SECTIONS = {
    "Call or fold": "pot call implied behind all_in",
    "The game": "game players hand_size board_size decks jokers wild ranking "
    "draw_rounds max_discards",
    "House rules": "",  # the other fields of a game
    "Sampling (19 times in 20, a figure is within its margin)": "deals precision seconds seed",
    "Speed (these never change the answer)": "threads backend scheduler",
    "Output": "form output",
}
_WIDEST_FLAG = 22


class SharedOption(click.Option):
    """One that means the same on each command that has it. Any other leads the page."""


def _place(option: click.Parameter) -> tuple[str, int]:
    if not isinstance(option, SharedOption):
        return "Options", 0
    for title, names in _SECTIONS.items():
        if option.name in names.split():
            return title, names.split().index(option.name)
    return "House rules", 0


def write_options(command: click.Command, ctx: click.Context, page: click.HelpFormatter) -> None:
    rows: dict[str, list[tuple[str, str]]] = {title: [] for title in ("Options", *_SECTIONS)}
    for option in sorted(command.get_params(ctx), key=lambda option: _place(option)[1]):
        if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
            rows[_place(option)[0]].append((row[0].ljust(_WIDEST_FLAG), row[1]))
    for title, some in rows.items():
        if some:
            with page.section(title):
                page.write_dl(some, col_max=_WIDEST_FLAG)
