// Numbers for people to read, digit for digit as wildodds.text.figures writes them.

/** @typedef {import("./calculator-exact.js").Ratio} Ratio */

/** @type {(number: bigint | number) => string} */
export const grouped = (number) => number.toLocaleString("en-US");

/**
 * The nearest float. The last bit stands for any remainder, so that it is rounded only once.
 * @type {(ratio: Ratio) => number}
 */
export const float = ([top, bottom]) => {
  const shift = Math.max(bottom.toString(2).length - top.toString(2).length + 64, 0);
  const wide = top << BigInt(shift);
  return Number((wide / bottom) | BigInt(wide % bottom > 0n)) / 2 ** 64 / 2 ** (shift - 64);
};

/**
 * Python rounds a tie to even, and JavaScript rounds it up.
 * @type {(value: number, form: "toFixed" | "toExponential") => string}
 */
const twoPlaces = (value, form) => {
  const tie = value[form](70).match(/^(\d+\.\d[02468])50*(e.*|)$/);
  return tie ? tie[1] + tie[2] : value[form](2);
};

/** @type {(size: Ratio, keepZeros?: boolean) => string} */
const threeDigits = ([top, bottom], keepZeros) => {
  // What is too small or large for a float is first brought near to 1.
  const far = `${top}`.length - `${bottom}`.length;
  const scale = Math.abs(far) > 300 ? far : 0;
  const ten = 10n ** BigInt(Math.abs(scale));
  const near = float(scale < 0 ? [top * ten, bottom] : [top, bottom * ten]);
  const [digits, exponent] = twoPlaces(near, "toExponential").split("e");
  const power = +exponent + scale;
  const plain = power < 0 && power > -5;
  const text = plain ? (+`${digits}e${power}`).toFixed(2 - power) : digits;
  const tail = `e${power < 0 ? "-" : "+"}${`${Math.abs(power)}`.padStart(2, "0")}`;
  return (keepZeros || scale ? text : `${+text}`) + (plain ? "" : tail);
};

/** @type {(size: Ratio, places: number) => string} */
const fixed = ([top, bottom], places) => {
  const unit = 10n ** BigInt(places);
  const all = (2n * top * unit + bottom) / (2n * bottom);
  return grouped(all / unit) + (places ? `.${`${unit + (all % unit)}`.slice(1)}` : "");
};

/**
 * Reads 0% only for never and 100% only for always.
 * @type {(chance: Ratio) => string}
 */
export const percent = ([top, bottom]) => {
  const value = float([top, bottom]) * 100;
  if (!top || top === bottom) return `${value}%`;
  if (value < 0.1) return `${threeDigits([top * 100n, bottom], true)}%`;
  const text = twoPlaces(value, "toFixed");
  return +text < 100 ? `${text}%` : ">99.99%";
};

/**
 * Reads 0 only for zero and 1 only for one.
 * @type {(size: Ratio) => string}
 */
export const figure = (size) => {
  const [top, bottom] = size;
  if (top >= 10n ** 15n * bottom) return threeDigits(size);
  if (!((top * 10000n) % bottom)) return fixed(size, 4).replace(/\.?0*$/, "");
  if (top * 10n < bottom) return threeDigits(size);
  if (top >= 10000n * bottom) return fixed(size, 0);
  for (let places = 2; places < 7; places++) {
    const text = fixed(size, places);
    if (+text !== 1) return text.endsWith(".00") ? text : text.replace(/0+$/, "");
  }
  return top > bottom ? "<1.000001" : ">0.999999";
};

/** @type {(chance: Ratio) => string} */
export const odds = ([top, bottom]) =>
  top === bottom ? "certain" : top ? `${figure([bottom - top, top])} to 1` : "never";
