// The kinds of start in a few rows, chosen as the library's summary chooses them.

import { tables } from "./engine.js";
import { counted } from "./figures.js";
import { capital } from "./words.js";

/**
 * @param {Standing[]} some
 * @returns {Standing}
 */
export function together(some) {
  const ways = some.reduce((sum, one) => sum + one.ways, 0);
  /** @param {"equity" | "margin"} key */
  const mean = (key) => some.reduce((sum, one) => sum + one[key] * one.ways, 0) / ways;
  return { ways, equity: mean("equity"), margin: mean("margin") };
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
export function groups(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const found = new Map();
  for (const item of items) found.set(keyOf(item), [...(found.get(keyOf(item)) ?? []), item]);
  return found;
}

/** @param {KindStanding} kind */
function nameOf({ wilds, category, traits }) {
  const { manyWilds, names } = tables.summary;
  const wild = wilds && counted(wilds, "wild") + (wilds === manyWilds ? " or more" : "");
  const parts = [wild, category && names[category], ...traits];
  return capital(parts.filter(Boolean).join(", ")) || "Any other";
}

/**
 * @param {string} trait
 * @param {KindStanding[]} kinds
 * @returns {KindStanding[]}
 */
function without(trait, kinds) {
  const bare = kinds.map((kind) => ({
    ...kind,
    traits: kind.traits.filter((one) => one !== trait),
  }));
  const alike = groups(bare, ({ rank, traits }) => `${rank} ${traits}`);
  return [...alike.values()].map((some) => ({ ...some[0], ...together(some) }));
}

/**
 * Best first. Kinds that differ only in rank share a row, unless the line falls between them.
 * Until the rows are few, a category loses the trait that least tells play from fold.
 * @param {KindStanding[]} kinds
 * @param {number} fair
 * @param {number} least The fewest ways for which a row is shown.
 */
export function summaryRows(kinds, fair, least) {
  /** @param {KindStanding[]} some */
  const rowsOf = (some) =>
    [...groups(some, (kind) => `${nameOf(kind)} ${kind.equity >= fair}`).values()].map((alike) => ({
      name: nameOf(alike[0]),
      kinds: alike,
      ...together(alike),
    }));
  /** @param {KindStanding[]} some */
  const length = (some) => rowsOf(some).filter(({ ways }) => ways >= least).length;
  /** @param {KindStanding[]} some */
  const worth = (some) =>
    some.reduce((sum, { ways, equity }) => sum + ways * Math.max(equity - fair, 0), 0);
  const sets = [...groups(kinds, ({ wilds, category }) => `${wilds} ${category}`).values()];
  while (length(sets.flat()) > tables.summary.mostRows) {
    const steps = sets.flatMap((some, at) => {
      // With no category, the trait is the whole name.
      const traits = new Set(some.flatMap((kind) => (kind.category ? kind.traits : [])));
      return [...traits]
        .filter((trait) => !traits.has(tables.summary.lesser[trait]))
        .sort()
        .map((trait) => {
          const fewer = without(trait, some);
          const saved = Math.max(length(some) - length(fewer), 0.5);
          return { loss: (worth(some) - worth(fewer)) / saved, at, fewer };
        });
    });
    if (!steps.length) break;
    const { at, fewer } = steps.reduce((best, step) => (step.loss < best.loss ? step : best));
    sets[at] = fewer;
  }
  return rowsOf(sets.flat()).sort((one, other) => other.equity - one.equity);
}
