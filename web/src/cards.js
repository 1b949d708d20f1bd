// Pictures of cards, and of the whole deck.

import { arrowKeys, button, el } from "./dom.js";
import { tables } from "./engine.js";

/** @type {Record<string, string>} */
const PIPS = { c: "♣\uFE0E", d: "♦\uFE0E", h: "♥\uFE0E", s: "♠\uFE0E" };
export const PLAIN_CARDS = 52;
export const RANKS = [..."AKQJT98765432"];

/** @param {string} rank */
export const rankText = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} name */
export const cardText = (name) => (name.length > 2 ? name : rankText(name[0]) + PIPS[name[1]]);

/** @param {string} name */
export function face(name) {
  const [top, pip] =
    name.length > 2 ? [name === "Bug" ? name : "Jkr", "★"] : [rankText(name[0]), PIPS[name[1]]];
  const colour = /^.[dh]$/.test(name) ? " red" : "";
  return el("span", { class: `face${colour}`, "aria-hidden": "true" }, el("b", {}, top), pip);
}

/**
 * @param {(card: number) => void} tap
 * @param {{ extras?: number[], tapRank?: (cards: number[]) => void }} options
 */
export function deckPicture(tap, { extras = [], tapRank }) {
  /** @type {Map<number, HTMLElement>} */
  const buttons = new Map();
  /** @param {number} card */
  const place = (card) => {
    const made = button(
      { class: "card", "data-card": tables.cards[card] },
      () => tap(card),
      face(tables.cards[card]),
    );
    buttons.set(card, made);
    return made;
  };
  const rows = [..."shdc"].map((suit) =>
    RANKS.map((rank) => place(tables.cards.indexOf(rank + suit))),
  );
  if (extras.length) rows.push(extras.map(place));
  if (tapRank) {
    const heads = RANKS.map((rank) => {
      const { cards, words } = tables.names[rank];
      const label = `${rankText(rank)}: all ${words}`;
      return button({ class: "rank", "aria-label": label }, () => tapRank(cards), rankText(rank));
    });
    rows.unshift(heads);
  }
  arrowKeys(rows);
  return {
    element: el("div", { class: "deck", role: "group", "aria-label": "The deck" }, ...rows.flat()),
    /**
     * @param {number[]} copies
     * @param {number[]} wild
     * @param {number} usual The copies that need no mark.
     */
    paint(copies, wild, usual) {
      for (const [card, made] of buttons) {
        const [left, isWild] = [copies[card], wild.includes(card)];
        const isMarked = left > 0 && left !== usual;
        made.classList.toggle("wild", isWild);
        made.classList.toggle("gone", !left);
        made.dataset.copies = isMarked ? `×${left}` : "";
        const said = [isWild && "wild", !left && "none left", isMarked && `${left} in the deck`];
        made.setAttribute(
          "aria-label",
          [tables.names[tables.cards[card]].words, ...said].filter(Boolean).join(", "),
        );
      }
    },
  };
}
