// Call or fold, for a pot and a bet.

import { el, fill } from "./dom.js";
import { figure, percent } from "./figures.js";
import { quoted, readAmount } from "./numerals.js";
import { float } from "./ratios.js";
import { verdict } from "./verdict.js";

/** @typedef {import("./verdict.js").Chance} Chance */

/**
 * @param {string[]} texts The pot, and what it costs to call.
 * @param {number} opponents
 * @param {Chance} [mine]
 * @param {Chance[]} [strength] As `verdict` takes it. There is no verdict without it.
 */
export function advice(texts, opponents, mine, strength) {
  const amounts = texts.map((text, at) => {
    const amount = readAmount(at ? "The call" : "The pot", text);
    if (amount || !text.trim()) return amount;
    throw new Error(`${quoted(text)} is no amount. Try 40, $2.50 or 1.5k.`);
  });
  if (!amounts[0] || !amounts[1]) return ["Give both to see whether to call."];
  const [[potTop, potBottom], [callTop, callBottom]] = amounts;
  const [pot, call] = [float(amounts[0]), float(amounts[1])];
  if (!call) return ["There is nothing to call, so stay in."];
  if (pot < call) return ["The pot is less than the call. Count the bet that you face in it."];
  const [inPot, each] = [potTop * callBottom, callTop * potBottom];
  // As few have yet to call as the pot allows.
  const behind = Math.max(opponents - Number(inPot / each), 0);
  const all = inPot + each * BigInt(1 + behind);
  const [prize, needed] = [float([all, potBottom * callBottom]), float([each, all])];
  const more = behind ? `, with ${behind} more to call,` : "";
  const price = `Calling ${figure(call)} for a pot of ${figure(pot)}${more} needs ${percent(needed)}`;
  if (!mine || !strength) return [`${price}.`];
  return [
    el("strong", {}, verdict({ call, prize, needed, behind }, mine, strength)),
    ` ${price}, and you have ${percent(mine.equity)}, with no more betting.`,
  ];
}

/**
 * @param {(changes: Record<string, string | null>) => void} change
 * @param {number} opponents
 */
export function priceBox(change, opponents) {
  /** @type {{ mine?: Chance, strength?: Chance[], weigh?: () => Promise<Chance[]> }} */
  let hand = {};
  const said = el("p", { id: "advice" });
  const inputs = ["pot", "call"].map((id) =>
    el("input", { id, inputmode: "decimal", autocomplete: "off", "aria-describedby": "advice" }),
  );
  const draw = async () => {
    const [texts, asked] = [inputs.map(({ value }) => value), hand];
    try {
      fill(said, ...advice(texts, opponents, hand.mine, hand.strength));
      // It takes longer than the equity did, so it waits until there is a price.
      const weigh = texts.every((text) => text.trim()) && hand.weigh;
      if (!weigh) return;
      hand.weigh = undefined;
      asked.strength = await weigh();
      await draw();
    } catch (error) {
      if (asked === hand) fill(said, /** @type {Error} */ (error).message);
    }
  };
  for (const input of inputs)
    input.addEventListener("input", () => change({ [input.id]: input.value.trim() || null }));
  const boxes = ["Pot, with the bet in it", "To call"].map((name, at) =>
    el("div", {}, el("label", { for: inputs[at].id }, name), inputs[at]),
  );
  return {
    element: el(
      "section",
      { class: "price" },
      el("h3", {}, "Call or fold?"),
      el("div", { class: "pair" }, ...boxes),
      said,
    ),
    /** @param {import("./address.js").Address} address */
    showAddress(address) {
      for (const input of inputs) {
        if (input.value.trim() !== (address[input.id] ?? "")) input.value = address[input.id] ?? "";
      }
      draw();
    },
    /**
     * @param {Chance} [mine]
     * @param {() => Promise<Chance[]>} [weigh] Finds the bettor's strength.
     */
    showEquity(mine, weigh) {
      hand = { mine, weigh };
      return draw();
    },
  };
}
