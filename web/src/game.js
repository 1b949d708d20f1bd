// From the settings in the address to a game's fields. The engine checks them together.

import { LISTS } from "./address.js";
import { tables } from "./engine.js";
import { quoted, wholeIn } from "./numerals.js";

/**
 * Each in its one spelling, and in the library's order.
 * @param {string} key
 * @param {string} text
 */
function namesIn(key, text) {
  const { spellings, names, cards } = tables;
  const words = text.split(",").map((word) => word.trim());
  const found = words.flatMap((word) => {
    if (!word || word === "none") return [];
    if (!Object.hasOwn(spellings, word.toLowerCase()))
      throw new Error(`${quoted(word)} in ${key} is no card, rank or suit.`);
    const name = spellings[word.toLowerCase()];
    // In remove, a nickname takes every copy, and a card only one.
    if (key === "remove" || !name.includes(" ")) return [name];
    return names[name].cards.map((card) => cards[card]);
  });
  const order = Object.keys(names);
  const kept = key === "wild" ? [...new Set(found)] : found;
  return kept.sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

/**
 * @param {string} key
 * @param {string} text
 */
function readSetting(key, text) {
  if (LISTS.includes(key)) return namesIn(key, text);
  if (key === "ranking") {
    if (Object.hasOwn(tables.presets[""].shares, text)) return text;
    throw new Error(`There is no ranking called ${quoted(text)}.`);
  }
  if (!Object.hasOwn(tables.most, key))
    throw new Error(`This page has no setting called ${quoted(key)}.`);
  const number = wholeIn(key, text);
  if (number !== null && number < 1e9) return Number(number);
  throw new Error(`${key} must be a whole number up to ${tables.most[key]}, not ${quoted(text)}.`);
}

/** @param {string} key */
export const fieldOf = (key) => /** @type {keyof Fields} */ (key.replaceAll("-", "_"));

/**
 * @param {import("./address.js").Address} settings
 * @returns {Fields}
 */
export function fieldsOf({ game = "", ...changes }) {
  if (!Object.hasOwn(tables.presets, game))
    throw new Error(`There is no game called ${quoted(game)}.`);
  const changed = Object.keys(changes).map((key) => [fieldOf(key), readSetting(key, changes[key])]);
  return { ...tables.presets[game].fields, ...Object.fromEntries(changed) };
}
