"""site/index.html, used as a person uses it. Python's answers are the expected ones."""

import random
import re
from urllib.parse import parse_qsl, quote, urlencode

import pytest

import wildodds as wo

pytestmark = pytest.mark.filterwarnings("ignore::wildodds.WildoddsWarning")

PHONE, DESK = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
SETTLED = "main[data-state=done], main[data-state=error]"
TAP_EVERY_CELL = """tables => tables.map(table => Object.fromEntries(
    [...table.querySelectorAll("tr:not([hidden]) [data-cell]")].map(cell => {
        cell.click();
        return [cell.dataset.cell, document.querySelector(".readout").textContent];
    })))"""
# Keeps each worker, and says whether it has been ended.
WATCH_WORKERS = """window.workers = [];
window.Worker = class extends Worker {
    constructor(script) { super(script); workers.push(this); }
    terminate() { this.ended = true; super.terminate(); }
}"""
VIEWS = [
    "players=8&decks=2&wild=5",
    "game=double-board-omaha&ranking=high-low&players=5",
    "game=holdem&players=6&tab=starts",
    "game=stud-high-low&tab=hand&hand=As2d3c&seat2=_,_,Kh&pot=40&call=10&jokers=1",
    "hand-size=13&tab=counts",
]


class Visitor:
    def __init__(self, page, site):
        self.page, self.url = page, (site / "index.html").as_uri()
        self.faults, self.requests = [], []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def start(self, address):
        address = address if isinstance(address, str) else urlencode(address)
        self.page.goto(f"{self.url}#{address}")
        # The page hears of a new address a moment after the browser does.
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def visit(self, address):
        self.start(address)
        return self.settle()

    def settle(self):
        self.page.wait_for_selector(SETTLED)
        return self.page.text_content("#message")

    def press(self, name, within="main"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def text(self, selector):
        return self.page.locator(selector).all_text_contents()

    def rows(self, table):
        return self.page.locator(f"{table} tbody tr:visible").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )

    def address(self):
        return dict(parse_qsl(self.page.url.partition("#")[2], keep_blank_values=True))


@pytest.fixture(scope="module")
def regular(context, site):
    tab = context.new_page()
    yield Visitor(tab, site)
    tab.close()


@pytest.fixture
def user(regular):
    """One tab serves most tests, as opening one takes longer than they do."""
    regular.page.set_viewport_size(DESK)
    regular.page.emulate_media(media="screen", color_scheme="light")
    regular.faults.clear()
    yield regular
    assert not regular.faults
    assert all(url.startswith((regular.url, "blob:", "data:")) for url in regular.requests)


@pytest.fixture
def newcomer(page, site):
    return Visitor(page, site)


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,]*\.?\d*", text)]


def shown(chance, places=2):
    """A figure on the page. It never rounds to 0 or 100, so may be a whole step out there."""
    step = 10**-places
    return pytest.approx(chance * 100, abs=step * (0.501 if step < chance * 100 < 99 else 1.001))


def game_of(fields):
    changes = {key.replace("-", "_"): value for key, value in fields.items() if key != "game"}
    if "game" in fields:
        return wo.Game.preset(fields["game"], **changes)
    return wo.Game(**changes)


def random_fields(seed):
    pick = random.Random(seed).choice
    fields = {"players": pick(range(2, 7)), "decks": pick([1, 2, 3]), "jokers": pick([0, 0, 1, 2])}
    fields |= {"hand-size": pick([5, 6, 7]), "board-size": pick([0, 0, 1, 3])}
    fields |= {"bugs": pick([0, 0, 1]), "wild": pick(["2", "5,Kh", "one-eyed jacks", "T,4"])}
    fields |= {"add": pick(["As", "Q", "7h,7h"]), "remove": pick(["3", "9c", "8d,6"])}
    return fields | {"ranking": ["high", "ace-to-five", "deuce-to-seven", "high-low"][seed % 4]}


GAMES = [
    *map(random_fields, range(6)),
    {"game": "baseball", "players": 6},
    {"game": "chicago", "players": 5},
    {"game": "follow-the-queen", "players": 4},
    {"game": "omaha-high-low", "players": 6},
    {"game": "double-board-omaha", "players": 3, "ranking": "high-low"},
    {"game": "badugi", "players": 3, "draw-rounds": 1},
    {"game": "five-card-draw", "players": 4, "max-discards": 2},
    {"players": 3, "hand-size": 3, "draw-rounds": 2, "wild": "2"},
]


@pytest.mark.parametrize("case", range(len(GAMES)))
def test_win_table_equals_pythons(user, case):
    chooser = random.Random(case)
    run = {"seed": chooser.getrandbits(64), "deals": chooser.randrange(60_000, 120_000)}
    table = wo.simulate(game_of(GAMES[case]), **run)
    assert user.visit(GAMES[case] | run) == ""
    parts = table.pots or [table]
    read = user.page.locator(".heat").evaluate_all(TAP_EVERY_CELL)
    for part, cells, headline in zip(parts, read, user.text("h2 strong"), strict=True):
        assert headline.lower() == (part.break_hand.text if part.break_hand else "none")
        for category, row in part.categories.items():
            for rank, rate in [("all", row), *row.ranks.items()]:
                said = cells.get(f"{category} {rank}", "never dealt")
                if not rate.dealt:
                    assert "never dealt" in said
                    continue
                unbeaten, margin, *counts = numbers(said.partition("unbeaten")[2])
                assert counts == [rate.dealt, rate.wins, rate.ties]
                assert (unbeaten, margin) == (shown(rate.unbeaten), shown(rate.margin))
    safe = [p.safe_hand.text for p in parts if p.safe_hand and p.safe_hand != p.break_hand]
    assert [re.search(r": (.*), \d+%", line)[1] for line in user.text(".safe b")] == safe


def test_it_opens_on_the_readmes_game_and_sharpens(newcomer):
    newcomer.page.add_init_script(
        """window.runs = new Set();
        new MutationObserver(() => document.querySelector(".heat") &&
            runs.add(document.querySelector("#run").textContent)
        ).observe(document, { subtree: true, childList: true })"""
    )
    assert newcomer.visit("") == ""
    assert newcomer.text("#game") == ["8 players, 5 cards each, 2 decks, fives wild"]
    assert newcomer.text("h2") == ["Break hand: Three queens 54%"]
    first, *_, last = newcomer.page.evaluate("[...runs]")
    assert " of 5,000,000 deals" in first
    assert last.startswith("5,000,000 deals")
    assert newcomer.page.evaluate("performance.getEntriesByName('first table').length") == 1


def test_the_page_may_make_no_request(user):
    user.visit("deals=1000")
    policy = user.page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    assert policy.startswith("default-src 'none';")
    assert not re.search(r"connect-src|http|\*|'self'", policy)
    assert user.page.locator("a[href='calculator.html']").count() == 1


def test_tapped_cards_give_exact_equity_and_a_price(user):
    user.visit("game=holdem&players=2&tab=hand&deals=1000")
    for card in ["Ah", "Kh", "Qh", "7h", "2c"]:
        user.page.click(f".picker [data-card='{card}']")
    user.press("+ An opponent’s cards")
    for card in ["Qs", "Qs", "Qd"]:  # the deck has one of each
        user.page.click(f".picker [data-card='{card}']")
    user.settle()
    assert [user.address()[key] for key in ("hand", "board", "seat2")] == [
        "Ah,Kh",
        "Qh,7h,2c",
        "Qs,Qd",
    ]
    mine = wo.equity(["AhKh", "QsQd"], board="Qh 7h 2c").players[0]
    assert user.text("h2") == [f"Your share of the pot: {mine.equity:.1%} exact"]
    ends = {name.lower().replace(" ", "_"): numbers(text)[0] for name, text in user.rows(".ends")}
    assert ends == {name: shown(chance, 1) for name, chance in mine.categories.items() if chance}
    for pot, call, amounts in [
        ("$1,200", "300", (1200, 300)),
        ("1.5k", "1 000", (1500, 1000)),
        ("2,50 €", "50c", (2.5, 0.5)),
    ]:
        user.page.fill("#pot", pot)
        user.page.fill("#call", call)
        price = wo.equity(["AhKh", "QsQd"], board="Qh 7h 2c", pot=amounts[0], call=amounts[1])
        [advice] = user.text("#advice")
        assert advice.lower().startswith(price.decision)
        assert numbers(advice)[:3] == [amounts[1], amounts[0], shown(price.required_equity, 1)]
        assert numbers(advice)[4] == pytest.approx(abs(price.ev), abs=0.0051)
    for wrong in ["lots", "-5", "1,2,3", "1.2.3"]:
        user.page.fill("#pot", wrong)
        assert "is no amount" in user.text("#advice")[0]


@pytest.mark.parametrize(
    ("fields", "cards", "hands", "board"),
    [
        ({"game": "baseball", "players": 4}, {"seat2": "?,?,Kh"}, ["As 3d 4c", "? ? Kh"], ""),
        ({"game": "omaha-high-low", "players": 5}, {"board": "3c4d"}, ["As 2d Kc Kd"], "3c 4d"),
        ({"game": "five-card-draw", "players": 3}, {}, ["As Ks 7s 4s 2d"], ""),
    ],
)
def test_sampled_equity_and_the_hold_equal_pythons(user, fields, cards, hands, board):
    run, game = {"seed": 7, "deals": 50_000}, game_of(fields)
    assert user.visit(fields | cards | run | {"tab": "hand", "hand": hands[0]}) == ""
    found = wo.equity(hands, game, board=board, **run)
    mine = found.players[0]
    assert numbers(user.text("h2")[0]) == [shown(mine.equity, 1), shown(mine.margin)]
    if game.draw_rounds:
        kept = user.page.locator(".slot.keep .face").all_text_contents()
        letters = str.maketrans("♣♦♥♠", "cdhs", "\ufe0e")
        best = wo.draw(hands[0], game).holds[0].keep
        assert {card.translate(letters) for card in kept} == set(best)
        assert "Each player sees only their own hand" in user.text("#assumed")[0]


def test_two_card_starts_equal_pythons(user):
    run = {"seed": 3, "deals": 200_000}
    found = wo.starts("holdem", players=6, **run)
    assert user.visit({"game": "holdem", "players": 6, "tab": "starts"} | run) == ""
    [cells] = user.page.locator(".chart").evaluate_all(TAP_EVERY_CELL)
    assert len(cells) == len(found.starts) == 169
    for start in found.starts:
        said = cells[start.hand].partition(":")[2]
        assert numbers(said) == [shown(start.equity), shown(start.margin), start.combos]
        assert ("play" in said) == (start.equity >= 1 / 6)
    assert user.text("h2 strong") == [f"Play the best {found.playable:.0%}"]


def test_kinds_of_start_fall_on_pythons_side_of_the_line(user):
    run = {"seed": 3, "deals": 200_000}
    kinds = wo.starts("razz", players=3, **run).kinds
    assert user.visit({"game": "razz", "players": 3, "tab": "starts"} | run) == ""
    for side, plays in ((".kinds .play", True), (".kinds .fold", False)):
        some = [k for k in kinds if k.category == "high_card" and (k.equity >= 1 / 3) == plays]
        [dealt] = [row[2] for row in user.rows(side) if row[0] == "No pair"]
        assert numbers(dealt) == [shown(sum(kind.combos for kind in some) / 22_100, 1)]


@pytest.mark.parametrize(
    "fields", [{"game": "holdem"}, {"decks": 2, "wild": "5", "jokers": 1}, {"hand-size": 13}]
)
def test_counts_equal_pythons(user, fields):
    found = wo.frequencies(game_of(fields))
    assert user.visit(fields | {"tab": "counts"}) == ""
    assert user.text("h2 strong") == ["Exact counts"]
    assert f"{found.total:,}" in user.text(".verdict p")[0]
    counts = {row[0].lower().replace(" ", "_"): row[3] for row in user.rows(".counts")}
    assert counts == {name: f"{one.count:,}" for name, one in found.categories.items() if one.count}
    user.press("Full house")
    queens = found.categories["full_house"].ranks["Q"].count
    assert [row[3] for row in user.rows(".counts") if "queens" in row[0].lower()] == [f"{queens:,}"]


def test_sampling_and_a_missing_draw_are_said(user):
    user.visit("game=follow-the-queen&tab=counts")
    assert user.text("h2 strong") == ["Sampled counts"]
    user.visit("game=holdem&players=9&tab=starts&deals=300")
    assert "too few deals" in user.text(".verdict p")[0]
    user.visit("game=deuces-wild&deals=1000")
    assert "usually played with a draw, and has none here" in user.text("#assumed")[0]
    user.start("players=30&decks=12&hand-size=20&wild=2&ranking=deuce-to-seven")
    user.page.wait_for_selector("#run:has-text('fewer deals than usual')")


def test_a_game_is_built_by_tapping(user):
    user.visit("players=4&deals=1000")
    for name in [
        "Players: more",
        "Decks: more",
        "Jokers: more",
        "5: all fives",
        "the king of hearts",
    ]:
        user.press(name)
    for name in ["Add", "the ace of spades", "Remove", "2: all twos", "the three of clubs"]:
        user.press(name)
    assert user.settle() == ""
    built = {"players": "5", "decks": "2", "jokers": "1", "wild": "Kh,5", "add": "As"}
    assert user.address() == built | {"remove": "3c,2", "deals": "1000"}
    user.press("5: all fives")  # what is gone is no longer wild
    assert (user.settle(), user.address()["wild"]) == ("", "Kh")
    user.press("Undo: the king of hearts wild")
    assert "wild" not in user.address()
    user.page.select_option("#preset", "baseball")
    assert user.settle() == ""
    assert user.address() == {"game": "baseball", "players": "5", "deals": "1000"}


def test_the_address_takes_other_spellings(user):
    user.visit("game=Omaha_Hi_Lo&hand_size=5&wild=deuces&wild=10h&deals=1k")
    assert user.text("#game")[0].startswith("Omaha high-low: 2 players, 5 cards each")
    assert "twos and the ten of hearts wild" in user.text("#game")[0]
    assert user.text("#run")[0].startswith("1,000 deals")


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("players=11", "takes 55 cards, but the deck has 52"),
        ("players=many", "players must be a whole number"),
        ("players=2&players=3", "twice"),
        ("wild=%E0%A4%A", "link is damaged"),
        ("players", "where a setting"),
        ("colour=red", "no setting called"),
        ("__proto__=1&constructor=2", "no setting called"),
        ("game=constructor", "no game called"),
        ("tab=toString", "no tab called"),
        (f"seed={2**64}", "seed must be"),
        ("deals=0", "deals must be"),
        ("tab=starts&cards=9", "cards must be"),
        ("game=holdem&tab=hand&hand=AsAs", "more often than this deck"),
        ("game=holdem&tab=hand&hand=AsKsQs", "room for 2"),
        ("game=holdem&tab=hand&seat3=As", "game of 2 players"),
    ],
)
def test_a_bad_address_gets_a_plain_message(user, address, said):
    assert said in user.visit(address)
    assert user.text("#answer") == [""]
    user.page.click("#message a")
    user.page.wait_for_selector("main:not([data-state=error])")


@pytest.mark.parametrize(
    "key", ["game", "wild", "ranking", "seed", "tab=hand&hand", "tab=hand&pot"]
)
def test_text_from_the_address_stays_text(user, key):
    user.visit(f"{key}={quote('<u>x</u>')}")
    assert "<u>x</u>" in user.text("main")[0]
    assert user.page.locator("u").count() == 0


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("WebAssembly.validate = () => false", "SIMD"),
        ("delete window.WebAssembly", "SIMD"),
        ("delete window.DecompressionStream", "too old"),
    ],
)
def test_an_old_browser_is_told_so(newcomer, script, said):
    newcomer.page.add_init_script(script)
    assert said in newcomer.visit("")
    assert not newcomer.faults


def test_a_new_game_ends_the_run_and_a_dead_worker_is_reported(newcomer):
    page = newcomer.page
    page.add_init_script(WATCH_WORKERS)
    newcomer.start("players=8&deals=1e11")
    page.wait_for_selector(".heat")
    page.evaluate("window.old = [...workers]")
    assert newcomer.visit("game=guts&deals=1000") == ""
    assert page.evaluate("old.every(worker => worker.ended)")
    assert newcomer.text("#run")[0].startswith("1,000 deals")

    newcomer.start("players=8&deals=1e11")
    page.wait_for_selector("#run:has-text('of 100,000,000,000')")
    # The engine's script throws on a request that cannot be written as JSON.
    page.evaluate("workers.at(-1).postMessage(1n)")
    assert "stopped unexpectedly" in newcomer.settle()
    newcomer.press("Try again")
    page.wait_for_selector(".heat")


def test_it_works_by_keyboard(user):
    user.page.set_viewport_size(PHONE)
    user.page.goto("about:blank")
    user.requests.clear()
    user.visit("players=3&deals=20000")

    def tab_to(selector):
        for _ in range(50):
            user.page.keyboard.press("Tab")
            if user.page.evaluate("it => document.activeElement.matches(it)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def keys(*names):
        for name in names:
            user.page.keyboard.press(name)
        user.settle()

    tab_to("summary")
    keys("Enter")
    tab_to(".rank")
    keys("End", "Enter")
    assert user.address()["wild"] == "2"
    tab_to("[data-cell]")
    keys("ArrowDown", "ArrowRight", "ArrowRight")
    assert user.text(".readout")[0].startswith("A pair of kings: unbeaten")
    tab_to("nav [data-key=hand]")
    keys("Enter")
    tab_to(".picker [data-card]")
    keys("Space", "ArrowDown", "Enter")
    assert user.address()["hand"] == "As,Ah"


@pytest.mark.parametrize("address", VIEWS)
def test_it_fits_a_phone_and_one_sheet(user, address):
    page = user.page
    page.set_viewport_size(PHONE)
    assert user.visit(f"{address}&deals=20000&seed=1") == ""
    page.evaluate("open => { setup.open = open }", address == VIEWS[0])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    cramped = page.locator("tbody :is(td, th):visible").evaluate_all(
        """cells => cells.filter(cell => {
            const text = new Range();
            text.selectNodeContents(cell.querySelector("i") ? cell.firstChild : cell);
            return text.getBoundingClientRect().width > cell.getBoundingClientRect().width ||
                parseFloat(getComputedStyle(cell).fontSize) < 11;
        }).map(cell => cell.textContent)"""
    )
    assert cramped == []
    page.emulate_media(media="print")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


@pytest.mark.parametrize(
    ("view", "scheme"),
    [(0, "light"), (0, "dark"), (2, "light"), (3, "dark"), (4, "light")],
)
def test_it_passes_axe(user, view, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page = user.page
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    assert user.visit(f"{VIEWS[view]}&deals=20000&seed=1") == ""
    page.evaluate("open => { setup.open = open }", view == 0)
    paper = numbers(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert (max(paper) < 128) == (scheme == "dark")
    found = Axe().run(page, options={"resultTypes": ["violations"]})
    assert found.violations_count == 0, found.generate_report()
