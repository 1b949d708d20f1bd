// Starting hands: what to play and what to fold on the first cards.

import { countOf } from "./address.js";
import { PLAIN_CARDS, RANKS, rankText } from "./cards.js";
import { button, el, fill, list, row } from "./dom.js";
import { tables } from "./engine.js";
import { counted, grouped, percent, wholePercent, within } from "./figures.js";
import { headline, readout, shade } from "./heat.js";
import { groups, summaryRows, together } from "./start-kinds.js";

// Of a fair share: a typical margin past this blurs the line.
const BLURRED = 0.1;

/**
 * On the heat scale, whose middle is the fair share.
 * @param {number} equity
 * @param {number} fair
 */
const level = (equity, fair) =>
  0.5 + (equity - fair) / Math.min(equity > fair ? 3 * fair : 2 * fair, 0.6);

/**
 * @param {number} y
 * @param {number} x Suited hands are above the pairs.
 */
const squareAt = (y, x) =>
  RANKS[Math.min(x, y)] + RANKS[Math.max(x, y)] + (x === y ? "" : x > y ? "s" : "o");

/** @param {number} fair */
function chart(fair) {
  /** @type {Map<string, Standing[]>} */
  let squares = new Map();
  const line = readout();
  const rows = RANKS.map((_, y) =>
    RANKS.map((_, x) => {
      const name = squareAt(y, x);
      const tell = () => {
        const { ways, equity, margin } = together(squares.get(name) ?? []);
        const said = `${percent(equity)} of the pot, ${within(margin)} points: ${equity >= fair ? "play" : "fold"}.`;
        return [
          `${name}:`,
          ways ? `${said} ${counted(ways, "way")} to be dealt it.` : "never dealt.",
        ];
      };
      return { name, tell, cell: el("td", { "data-cell": name }) };
    }),
  );
  line.watch(rows);
  const table = el(
    "table",
    { class: "chart", role: "grid" },
    el("caption", {}, "Share of the pot, in %. + is worth playing; s is suited, and o offsuit."),
    el("tbody", {}, ...rows.map((cells) => el("tr", {}, ...cells.map(({ cell }) => cell)))),
  );
  /** @param {Starts["hands"]} hands */
  function paint(hands) {
    squares = groups(
      hands.filter(({ hand }) => hand.every((card) => card < PLAIN_CARDS)),
      ({ hand }) => {
        const [one, other] = hand.map((card) => tables.cards[card]);
        const [high, low] = [one, other]
          .map((name) => RANKS.indexOf(name[0]))
          .sort((a, b) => a - b);
        return one[1] === other[1] ? squareAt(high, low) : squareAt(low, high);
      },
    );
    for (const { name, cell } of rows.flat()) {
      const { ways, equity } = together(squares.get(name) ?? []);
      const text = ways ? `${wholePercent(equity)}${equity >= fair ? "+" : ""}` : "–";
      fill(cell, el("small", {}, name), " ", text);
      cell.classList.toggle("play", equity >= fair);
      shade(cell, ways ? level(equity, fair) : null);
    }
    line.refresh();
  }
  return { element: el("div", {}, table, line.element), paint };
}

/**
 * Such as "A–10, 7".
 * @param {KindStanding[]} kinds
 * @param {string[]} bestFirst
 */
function rankRuns(kinds, bestFirst) {
  const held = bestFirst.map((rank) => (kinds.some((kind) => kind.rank === rank) ? rank : " "));
  const runs = held.join("").split(" ").filter(Boolean);
  return runs
    .map((run) => [...new Set([run[0], run.slice(-1)])].map(rankText).join("–"))
    .join(", ");
}

/**
 * @param {KindStanding[]} kinds
 * @param {Game} game
 * @param {number} rare The share of deals below which a row is left out.
 */
function kindLists(kinds, game, rare) {
  const [fair, all] = [1 / game.fields.players, together(kinds).ways];
  const rows = summaryRows(kinds, fair, rare * all);
  const isSplit = new Set(game.shares.map(({ look }) => look)).size > 1;
  /** @param {(typeof rows)[0]} one */
  function line({ name, kinds: some, ways, equity }) {
    // A rank that cannot lead this kind, as a wild one, makes no gap in a run of them.
    // With a low half it does, or "A–5" would read as ace to five.
    const rivals = rows.flatMap((other) => (other.name === name || isSplit ? other.kinds : []));
    const ranks = [...tables.looks[game.shares[0].look].ranks].filter((rank) =>
      rivals.some((kind) => kind.rank === rank),
    );
    const equities = some.map((kind) => kind.equity);
    const ends = new Set([Math.max(...equities), Math.min(...equities)].map(wholePercent));
    const made = row(
      name,
      rankRuns(some, ranks),
      percent(ways / all, 1),
      `${[...ends].join("–")}%`,
    );
    shade(made.cells[3], level(equity, fair));
    return made;
  }
  return ["Play", "Fold"].map((side) => {
    const lines = rows
      .filter(({ ways, equity }) => ways >= rare * all && equity >= fair === (side === "Play"))
      .map(line);
    return lines.length > 0 && list(side.toLowerCase(), [side, "Rank", "Dealt", "Of pot"], lines);
  });
}

/** @param {import("./page.js").Sitting} sitting */
export function showStarts({ game, run, parent, address, change }) {
  const most = game.fields.hand_size;
  const cards = countOf(address, "cards", most) ?? game.start_cards;
  const fair = 1 / game.fields.players;
  const [top, kinds] = [el("div", { class: "verdict" }), el("div", { class: "kinds" })];
  const grid = cards === 2 ? chart(fair) : null;
  const sizes = [...new Set([2, 3, 4, game.start_cards, cards])]
    .filter((size) => size <= most)
    .sort((a, b) => a - b);
  const choice =
    sizes.length > 1 &&
    !game.fields.draw_rounds &&
    !game.fields.board_size &&
    el(
      "div",
      { class: "switch", role: "group", "aria-label": "Cards seen so far" },
      ...sizes.map((size) =>
        button(
          { "aria-pressed": String(size === cards), "data-key": `cards ${size}` },
          () => change({ cards: String(size) }),
          `First ${size}`,
        ),
      ),
    );
  const label = `On the first ${cards > 1 ? `${cards} cards` : "card"}`;
  const rare = cards > tables.summary.mostListed ? tables.summary.rare : 0;
  const leftOut = rare
    ? `, and kinds dealt less than once in ${grouped(1 / rare)} are left out`
    : "";
  const hint = `A hand goes in the row that says most about it, and its rank is that of the pair or the top card. Each row is an average${leftOut}. Where weak hands fold, those that are left are stronger, so play fewer.`;
  fill(top, headline(label, "Dealing…"));
  const body = el("div", { hidden: "" }, grid?.element, kinds, el("p", { class: "hint" }, hint));
  fill(parent, top, choice, body);
  /** @param {{ deals: number, starts: Starts }} answer */
  function draw({ starts }) {
    fill(
      top,
      headline(label, `Play the best ${percent(starts.playable, 0)}`),
      el(
        "p",
        {},
        `Those starts are worth a fair share of the pot, ${percent(fair, 1)}, or more.`,
        together(starts.kinds).margin > BLURRED * fair &&
          el("b", {}, " These are too few deals to draw the line well."),
      ),
    );
    grid?.paint(starts.hands);
    const standings = starts.kinds.map((one) => ({ ...one, ...one.hand }));
    fill(kinds, ...kindLists(standings, game, rare));
    body.hidden = false;
  }
  return run.sample({ starts: { cards } }, draw);
}
