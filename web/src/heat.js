// Cells that are shaded by their figure, and say more when they are tapped.

import { arrowKeys, el, fill } from "./dom.js";

/**
 * @param {HTMLElement} cell
 * @param {number | null} level From 0 to 1, with no shade at a half.
 */
export function shade(cell, level) {
  const lean = Math.max(-1, Math.min(((level ?? 0.5) - 0.5) * 2, 1));
  cell.style.backgroundColor = `rgb(var(--${lean > 0 ? "hot" : "cold"}) / ${Math.abs(lean).toFixed(2)})`;
}

/** The line that tells of the chosen cell. It is kept up to date as deals come in. */
export function readout() {
  const element = el(
    "p",
    { class: "readout", role: "status" },
    "Tap a cell for its count and margin.",
  );
  /** @type {{ cell: HTMLElement, tell(): string[] } | undefined} */
  let chosen;
  const refresh = () => {
    const [name, more] = chosen?.tell() ?? [];
    if (name && element.textContent !== `${name} ${more}`)
      fill(element, el("b", {}, name), " ", more);
  };
  return {
    element,
    refresh,
    /** @param {{ cell: HTMLElement, tell(): string[] }[][]} rows */
    watch(rows) {
      arrowKeys(rows.map((row) => row.map(({ cell }) => cell)));
      for (const one of rows.flat()) {
        const choose = () => {
          chosen?.cell.removeAttribute("aria-selected");
          chosen = one;
          one.cell.setAttribute("aria-selected", "true");
          element.classList.add("chosen");
          refresh();
        };
        for (const event of ["focus", "click"]) one.cell.addEventListener(event, choose);
      }
    },
  };
}

/**
 * @param {string} label
 * @param {string} figure
 * @param {string} [aside]
 */
export function headline(label, figure, aside) {
  return el(
    "h2",
    { class: "headline" },
    el("small", {}, label, el("span", { class: "unseen" }, ": ")),
    el("strong", {}, figure),
    aside && " ",
    aside && el("span", {}, aside),
  );
}
