// The cards that are known: the user's, the board's and the opponents', tapped in from the deck.

import { holdsCards } from "./address.js";
import { deckPicture, face, PLAIN_CARDS } from "./cards.js";
import { button, el, fill } from "./dom.js";
import { tables } from "./engine.js";
import { counted } from "./figures.js";
import { quoted } from "./numerals.js";

/** @typedef {import("./page.js").Sitting} Sitting */
/** @typedef {(number | null)[]} Places */

/**
 * Such as "As,Kd", "AsKd" or "?,?,Kh".
 * @param {string} key
 * @param {string} text
 * @param {number} size
 * @returns {Places}
 */
function readPlaces(key, text, size) {
  const words = text.match(/joker|bug|(?:10|[2-9tjqka])[cdhs]|[_?]|[^\s,]+/gi) ?? [];
  if (words.length > size)
    throw new Error(
      `${key} has ${counted(words.length, "card")}, where this game has room for ${size}.`,
    );
  const places = words.map((word) => {
    if (word === "_" || word === "?") return null;
    const card = tables.cards.findIndex(
      (name) => name.toLowerCase() === word.toLowerCase().replace("10", "t"),
    );
    if (card < 0) throw new Error(`${quoted(word)} in ${key} is no card.`);
    return card;
  });
  return Array.from({ length: size }, (_, at) => places[at] ?? null);
}

/**
 * Each row of places, by its key in the address.
 * @param {Sitting} sitting
 */
export function knownCards({ game: { fields }, address }) {
  const opponents = Array.from({ length: fields.players - 1 }, (_, at) => `seat${at + 2}`);
  const keys = ["hand", "board", ...opponents];
  const stray = Object.keys(address).find((key) => holdsCards(key) && !keys.includes(key));
  if (stray)
    throw new Error(
      `This link has cards for ${stray}, in a game of ${counted(fields.players, "player")}.`,
    );
  return new Map(
    keys.map((key) => {
      const size = key === "board" ? fields.boards * fields.board_size : fields.hand_size;
      return [key, readPlaces(key, address[key] ?? "", size)];
    }),
  );
}

/** @param {Places} places */
export const hasCards = (places) => places.some((card) => card !== null);

/**
 * @param {Sitting} sitting
 * @param {Map<string, Places>} known
 */
export function seatPicker({ game, address, change }, known) {
  const isStud =
    game.face_up.length > 0 &&
    (game.start_cards < game.fields.hand_size ||
      tables.presets[address.game ?? ""].family === "Stud");
  const opened = new Set(["hand", "board"]);
  /** @param {string} key */
  const placesOf = (key) => known.get(key) ?? [];
  /** @param {number} at */
  const isDown = (at) => isStud && !game.face_up.includes(at);
  /**
   * The next empty place, passing over those of an opponent's that cannot be seen.
   * @param {string} key
   * @returns {{ key: string, at: number }}
   */
  const nextIn = (key, from = 0) => {
    const at = placesOf(key).findIndex(
      (card, at) => at >= from && card === null && !(key.startsWith("seat") && isDown(at)),
    );
    if (at < 0 && from) return nextIn(key);
    return at < 0 && key === "hand" ? nextIn("board") : { key, at };
  };
  let cursor = nextIn("hand");
  /** @type {number[] | null} */
  let keep = null;

  const left = () => {
    const out = [...known.values()].flat();
    return game.deck.map((copies, card) =>
      Math.max(copies - out.filter((one) => one === card).length, 0),
    );
  };
  function save() {
    keep = null;
    draw();
    change(
      Object.fromEntries(
        [...known].map(([key, places]) => {
          const text = places.map((card) => (card === null ? "_" : tables.cards[card])).join(",");
          return [key, text.replace(/,?(_,?)*$/, "") || null];
        }),
      ),
    );
  }
  /** @param {number} card */
  function give(card) {
    if (cursor.at < 0 || !left()[card]) return;
    placesOf(cursor.key)[cursor.at] = card;
    cursor = nextIn(cursor.key, cursor.at);
    save();
  }

  /**
   * @param {string} key
   * @param {string} name
   */
  function seat(key, name, from = 0, to = placesOf(key).length) {
    const held = key === "hand" && keep && [...keep];
    const slots = placesOf(key)
      .slice(from, to)
      .map((card, place) => {
        const at = from + place;
        const isKept =
          held && card !== null && held.includes(card) && held.splice(held.indexOf(card), 1);
        const note = held ? (isKept ? "keep" : "throw") : isStud && (isDown(at) ? "down" : "up");
        const what =
          card === null ? "empty" : `${tables.names[tables.cards[card]].words}, tap to take back`;
        const take = () => {
          cursor = { key, at };
          placesOf(key)[at] = null;
          if (card === null) draw();
          else save();
        };
        const slot = button(
          {
            class: `card ${card === null ? "empty" : game.wild.includes(card) ? "wild" : ""}`,
            "aria-label": `${name}, card ${place + 1}${note ? ` (${note})` : ""}: ${what}`,
            "aria-current": String(cursor.key === key && cursor.at === at),
            "data-key": `${key} ${at}`,
          },
          take,
          card !== null && face(tables.cards[card]),
        );
        return el(
          "div",
          { class: `slot ${note || ""}` },
          slot,
          note && el("small", { "aria-hidden": "true" }, note),
        );
      });
    return el("div", { class: "seat" }, el("span", {}, name), el("div", {}, ...slots));
  }

  const extras = [PLAIN_CARDS, PLAIN_CARDS + 1].filter((card) => game.deck[card]);
  const [seats, deck] = [el("div", { class: "seats" }), deckPicture(give, { extras })];
  function draw() {
    const size = game.fields.board_size;
    const boards = Array.from({ length: size ? game.fields.boards : 0 }, (_, board) =>
      seat(
        "board",
        game.fields.boards > 1 ? `Board ${board + 1}` : "Board",
        board * size,
        (board + 1) * size,
      ),
    );
    for (const [key, places] of known) if (hasCards(places)) opened.add(key);
    const others = [...known.keys()].slice(2);
    const closed = others.find((key) => !opened.has(key));
    const open = () => {
      cursor = nextIn(closed ?? "hand");
      opened.add(cursor.key);
      draw();
    };
    const clear = () => {
      for (const places of known.values()) places.fill(null);
      cursor = nextIn("hand");
      save();
    };
    fill(
      seats,
      seat("hand", "You"),
      ...boards,
      ...others.filter((key) => opened.has(key)).map((key) => seat(key, `Seat ${key.slice(4)}`)),
      el(
        "div",
        { class: "chips" },
        closed && button({ "data-key": "open" }, open, "+ An opponent’s cards"),
        button({ "data-key": "clear" }, clear, "Clear cards"),
      ),
    );
    deck.paint(left(), game.wild, game.fields.decks);
  }
  draw();

  return {
    element: el("div", { class: "picker" }, seats, deck.element),
    /** @param {Map<string, Places>} cards */
    show(cards) {
      known = cards;
      keep = null;
      if (placesOf(cursor.key)[cursor.at] !== null) cursor = nextIn("hand");
      draw();
    },
    /** @param {number[] | null} cards */
    hold(cards) {
      keep = cards;
      if (keep) draw();
    },
  };
}
