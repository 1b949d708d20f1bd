// The address holds the whole question, under the names of the command's flags.

import { tables } from "./engine.js";
import { quoted, readWhole } from "./numerals.js";

/** @typedef {Record<string, string>} Address */

export const TABS = { wins: "What wins?", starts: "Starts", hand: "My hand", counts: "Counts" };
const OPENING_GAME = { players: "8", decks: "2", wild: "5" };
export const LISTS = ["wild", "add", "remove"];

/** @param {string} key */
export const holdsCards = (key) => /^(hand|board|seat([2-9]|[1-9]\d))$/.test(key);

/** @param {string} key */
export const isOfGame = (key) =>
  !holdsCards(key) && !["tab", "seed", "deals", "cards", "pot", "call"].includes(key);

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text.replaceAll("+", " ")).trim();
  } catch {
    throw new Error(`This link is damaged at ${quoted(text)}. Ask for it again, or start afresh.`);
  }
}

/** @param {string} name */
function presetCalled(name) {
  /** @param {string} text */
  const key = (text) => text.toLowerCase().replace(/[\s_'’-]/g, "");
  return Object.entries(tables.called).find(([one]) => key(one) === key(name))?.[1] ?? name;
}

/**
 * One that says nothing of the game gets the opening game.
 * @returns {Address}
 */
export function readAddress() {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const part of location.hash.slice(1).split("&").filter(Boolean)) {
    const at = part.indexOf("=");
    if (at < 1)
      throw new Error(
        `This link has ${quoted(decoded(part))} where a setting such as players=6 should be.`,
      );
    const key = decoded(part.slice(0, at)).toLowerCase().replaceAll("_", "-");
    const value = decoded(part.slice(at + 1));
    if (found.has(key) && !LISTS.includes(key))
      throw new Error(`This link gives ${quoted(key)} twice.`);
    found.set(key, found.has(key) ? `${found.get(key)},${value}` : value);
  }
  const address = Object.fromEntries(found);
  if (address.game) address.game = presetCalled(address.game);
  if (address.ranking) address.ranking = address.ranking.toLowerCase().replaceAll("_", "-");
  return Object.keys(address).some(isOfGame) ? address : { ...OPENING_GAME, ...address };
}

/**
 * @param {Address} address
 * @param {Record<string, string | null>} changes Null takes a setting out.
 */
export function linkTo(address, changes = {}) {
  /** @param {string} text */
  const encoded = (text) => encodeURIComponent(text).replaceAll("%2C", ",");
  const parts = Object.entries({ ...address, ...changes }).flatMap(([key, value]) =>
    value === null ? [] : [`${encoded(key)}=${encoded(value)}`],
  );
  return `#${parts.join("&")}`;
}

/**
 * @param {Address} address
 * @param {(key: string) => boolean} wanted
 */
export const only = (address, wanted) =>
  Object.fromEntries(Object.entries(address).filter(([key]) => wanted(key)));

/** @param {Address} address */
export function tabOf({ tab = "wins" }) {
  if (Object.hasOwn(TABS, tab)) return /** @type {keyof typeof TABS} */ (tab);
  throw new Error(`There is no tab called ${quoted(tab)}.`);
}

/**
 * As text, since it may be too large for a number.
 * @param {Address} address
 */
export const seedOf = ({ seed }) =>
  seed === undefined ? seed : String(readWhole("seed", seed, 0n, 2n ** 64n - 1n));

/**
 * @param {Address} address
 * @param {string} key
 * @param {number} most
 */
export const countOf = (address, key, most) =>
  address[key] === undefined ? undefined : Number(readWhole(key, address[key], 1n, BigInt(most)));
