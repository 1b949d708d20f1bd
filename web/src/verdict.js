// Call, fold or depends. A test holds this to the sentence of Python's `verdict`.

import { figure } from "./figures.js";

/**
 * @typedef {{ equity: number, margin: number }} Chance
 * @typedef {{ call: number, prize: number, needed: number, behind: number }} Price
 */

// A decision must hold for a bettor who bets the best so many percent of their hands.
const WEIGHED = [100, 75, 50, 25];
// Relative: what rounding may do to an equity.
const ROUNDING = 1e-12;
// Of the bet.
const CLOSE = 0.01;

/**
 * @param {Price} price
 * @param {Chance} chance
 */
export function gain({ call, prize, needed }, { equity }) {
  if (Math.abs(equity - needed) <= ROUNDING * needed) return 0;
  // A float's last digits would make a whole gain of 20 read as 20.00.
  const [found, short] = [equity * prize - call, Number((equity * prize - call).toFixed(4))];
  return Math.abs(found - short) < 1e-15 * prize ? short : found;
}

/**
 * @param {Price} price
 * @param {Chance} chance
 */
const isClose = (price, chance) =>
  Math.abs(gain(price, chance)) <= Math.max(chance.margin * price.prize, CLOSE * price.call);

/**
 * @param {Price} price
 * @param {Chance} chance
 * @param {Chance} nearest The case that comes nearest to the other decision.
 */
function settled(price, chance, nearest) {
  const [gained, close] = [gain(price, chance), isClose(price, nearest) ? "it is close, but " : ""];
  if (!gained) return "Call or fold: it is so close that calling breaks even";
  const said = gained > 0 ? `Call: ${close}it gains` : `Fold: ${close}calling loses`;
  const size = Math.abs(gained);
  const rough = chance.margin && size >= 0.1 ? Math.floor(size * 100 + 0.5) / 100 : size;
  return `${said} ${figure(rough)} on average`;
}

/** @param {(best: number) => boolean} loses */
function hands(loses) {
  let most = 100;
  while (loses(most)) most--;
  let least = most;
  while (least > 1 && !loses(least - 1)) least--;
  if (least === 100) return "every hand, however weak";
  if (most === 100) return `${least}% of their hands or more`;
  return `${least > 1 ? `between ${least}% and` : "no more than"} ${most}% of their hands`;
}

/**
 * @param {Price} price
 * @param {Chance} mine
 * @param {Chance[]} strength Against the bettor's best 100%, 99% and so on. Empty if their hand is known.
 */
export function verdict(price, mine, strength) {
  const many = `the ${price.behind} players behind you call too`;
  const behind = ["", "the player behind you calls too"][price.behind] ?? many;
  /** @param {number} best */
  const against = (best) => (best < 100 && strength[100 - best]) || mine;
  const equities = WEIGHED.map((best) => against(best).equity);
  const worst = WEIGHED[equities.lastIndexOf(Math.min(...equities))];
  const best = WEIGHED[equities.indexOf(Math.max(...equities))];
  /** @param {number} best */
  const loses = (best) => gain(price, against(best)) < 0;
  if (loses(worst) && !loses(best)) {
    const close = isClose(price, mine) ? ", though it is close" : "";
    return `Call if they would bet ${hands(loses)}${behind && `, and ${behind}`}${close}.`;
  }
  const [share, nearest] = loses(worst) ? [100, best] : [25, worst];
  const bettor = loses(worst) ? "a random hand" : `the bettor's best ${share}%`;
  const even = strength.length ? `, even against ${bettor}` : "";
  return `${settled(price, against(share), against(nearest))}${behind && ` if ${behind}`}${even}.`;
}
