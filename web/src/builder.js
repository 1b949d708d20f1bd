// The controls that choose a game. Each writes to the address, and shows what the address says.

import { holdsCards, isOfGame, linkTo, only } from "./address.js";
import { deckEditor } from "./deck-editor.js";
import { button, el, fill } from "./dom.js";
import { tables } from "./engine.js";
import { fieldOf } from "./game.js";
import { capital, titleOf } from "./words.js";

/** @typedef {import("./address.js").Address} Address */

/** @type {[string, string, number][]} */
const STEPPERS = [
  ["players", "Players", 1],
  ["decks", "Decks", 1],
  ["hand-size", "Cards each", 1],
  ["board-size", "Shared cards", 0],
  ["jokers", "Jokers", 0],
  ["bugs", "Bugs (limited jokers)", 0],
  ["draw-rounds", "Draws", 0],
  ["max-discards", "Most to a draw", 1],
];

/**
 * @param {HTMLElement} parent
 * @param {(link: string) => void} go
 */
export function builder(parent, go) {
  /** @type {Address} */
  let address = {};
  const preset = () =>
    tables.presets[Object.hasOwn(tables.presets, address.game) ? address.game : ""];
  /** @param {string} key */
  const usual = (key) => preset().fields[fieldOf(key)];
  /** @type {(key: string) => string} */
  const textOf = (key) => address[key] ?? String(usual(key) ?? textOf("hand-size"));
  /** @param {string} key */
  const isOfHand = (key) => holdsCards(key) || key === "cards";

  /** @param {Record<string, string>} changes */
  function change(changes) {
    const next = { players: textOf("players"), ...address, ...changes };
    const isResized = "hand-size" in changes || "board-size" in changes;
    /** @param {string} key */
    const isKept = (key) => {
      if (key.startsWith("seat") && Number(key.slice(4)) > Number(next.players)) return false;
      if (key === "max-discards" && changes["draw-rounds"] === "0") return false;
      if (isOfHand(key)) return !isResized;
      return key === "players" || !(key in changes) || changes[key] !== String(usual(key));
    };
    go(linkTo(only(next, isKept)));
  }

  const presets = el("select", { id: "preset" }, el("option", { value: "" }, "Build your own"));
  for (const [label, names] of Object.entries(tables.families)) {
    const options = names.map((name) => el("option", { value: name }, titleOf(name)));
    presets.append(el("optgroup", { label }, ...options));
  }
  presets.addEventListener("change", () => {
    const kept = only(address, (key) => !isOfGame(key) && !isOfHand(key));
    // The same friends are at the table, though one deck may not go round them all.
    const players = String(Math.min(Number(textOf("players")) || 6, 6));
    go(linkTo({ ...(presets.value && { game: presets.value }), players, ...kept }));
  });
  const rankings = el("select", { id: "ranking" });
  rankings.addEventListener("change", () => change({ ranking: rankings.value }));

  const steppers = STEPPERS.map(([key, name, least]) => {
    const input = el("input", { id: key, inputmode: "numeric", autocomplete: "off" });
    input.addEventListener("change", () => change({ [key]: input.value.trim() }));
    /** @param {number} by */
    const step = (by) => {
      const stepped = (Math.trunc(Number(textOf(key))) || 0) + by;
      change({ [key]: String(Math.max(least, Math.min(stepped, tables.most[key]))) });
    };
    const element = el(
      "div",
      { class: "stepper" },
      el("label", { for: key }, name),
      button({ "aria-label": `${name}: fewer` }, () => step(-1), "−"),
      input,
      button({ "aria-label": `${name}: more` }, () => step(1), "+"),
    );
    return { key, input, element };
  });
  const [rules, editor] = [el("p", { class: "hint" }), deckEditor(change)];
  fill(
    parent,
    el(
      "div",
      { class: "pair" },
      el("div", {}, el("label", { for: "preset" }, "Game"), presets),
      el("div", {}, el("label", { for: "ranking" }, "Winner"), rankings),
    ),
    rules,
    el("div", { class: "pair" }, ...steppers.map(({ element }) => element)),
    editor.element,
  );

  return {
    showGame: editor.showGame,
    /** @param {Address} shown */
    showAddress(shown) {
      address = shown;
      presets.value = address.game ?? "";
      rules.textContent = preset().rules ?? "";
      fill(
        rankings,
        ...Object.keys(preset().shares).map((name) => el("option", { value: name }, capital(name))),
      );
      rankings.value = textOf("ranking");
      for (const { key, input, element } of steppers) {
        input.value = textOf(key);
        element.hidden = key === "max-discards" && textOf("draw-rounds") === "0";
      }
      editor.showNames(textOf);
    },
  };
}
