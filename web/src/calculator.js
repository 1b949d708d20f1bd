// Keeps the fields, the answer and the address in step.
import { cards, wait } from "./calculator-answers.js";
import { FIELDS, Refusal, readAddress } from "./calculator-reading.js";

const EXAMPLES = {
  cards: {
    "Flush draw on the flop": "47 9 2",
    "Flush draw on the turn": "46 9 1",
    "Open-ended straight draw on the flop": "47 8 2",
    "Gutshot on the flop": "47 4 2",
    "Two overcards on the flop": "47 6 2",
    "Flush and open-ended draw on the flop": "47 15 2",
    "A pocket pair flops a set or quads": "50 2 3",
    "Drawing one card to a flush": "47 9 1",
  },
  wait: {
    "Pocket aces in 100 hands": "221 100",
    "A royal flush in 10,000 seven-card hands": "30,940 10,000",
    "A royal flush in 10,000 five-card hands": "649,740 10,000",
    "A double six in 24 rolls": "36 24",
  },
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const chosen = () => (field("wait").checked ? "wait" : "cards");

/** @type {(tag: string, ...content: (string | Node)[]) => HTMLElement} */
const make = (tag, ...content) => {
  const element = document.createElement(tag);
  element.append(...content);
  return element;
};

/**
 * A line of working, with what follows a ^ raised.
 * @type {(text: string) => HTMLElement}
 */
const line = (text) =>
  make("p", ...text.split(/\^(\w+)/).map((part, i) => (i % 2 ? make("sup", part) : part)));

/** @type {(kind: keyof FIELDS, example: string) => void} */
const fill = (kind, example) => {
  for (const [i, text] of example.split(" ").entries()) field(FIELDS[kind][i]).value = text;
};

/** @type {(address: string) => string} */
const embedding = (address) => {
  const page = location.protocol === "file:" ? "calculator.html" : location.href.split(/[?#]/)[0];
  const source = `${page}#${address}`.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="Odds calculator" width="100%" height="380" sandbox="allow-scripts"></iframe>`;
};

/** @type {(answer: import("./calculator-answers.js").Answer | undefined) => void} */
const draw = (answer) => {
  const { figures = [], working = [], rows, caption = "", address = "" } = answer ?? {};
  byId("figures").replaceChildren(
    ...figures.flatMap(([name, value]) => [make("dt", name), make("dd", value)]),
  );
  byId("working").replaceChildren(...working.map(line));
  byId("table").hidden = !rows;
  byId("caption").textContent = caption;
  byId("rows").replaceChildren(
    ...(rows ?? []).map(({ cells, share }) => {
      const row = make("tr", ...cells.map((text, i) => make(i ? "td" : "th", text)));
      row.style.setProperty("--share", `${share}`);
      return row;
    }),
  );
  byId("share").hidden = !answer;
  field("embed").value = embedding(address);
};

/** Answers what the fields ask, unless the address had a fault. Returns the question's address. */
const show = (fault = "") => {
  const kind = chosen();
  const typed = FIELDS[kind].map((id) => field(id).value);
  let answer;
  let refusal = new Refusal(fault);
  try {
    if (!fault) answer = { cards, wait }[kind](typed);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  }
  draw(answer);
  byId("message").textContent = refusal.message;
  for (const id of FIELDS[kind]) byId(id).setAttribute("aria-invalid", `${id === refusal.field}`);
  const bare = (/** @type {string} */ text) => text.replaceAll(",", "");
  const same = Object.values(EXAMPLES[kind]).find((text) => bare(text) === bare(typed.join(" ")));
  field("example").value = same ?? "";
  return answer?.address ?? new URLSearchParams(FIELDS[kind].map((id, i) => [id, typed[i]]));
};

const showKind = () => {
  for (const kind in FIELDS) byId(`${kind}-fields`).hidden = kind !== chosen();
  const options = Object.entries({ "Pick an example…": "", ...EXAMPLES[chosen()] });
  byId("example").replaceChildren(...options.map(([name, value]) => new Option(name, value)));
  // The prompt is no choice.
  byId("example").children[0].toggleAttribute("disabled");
};

const followAddress = () => {
  const { kind, values, fault } = readAddress(location.hash.slice(1));
  fill("cards", Object.values(EXAMPLES.cards)[0]);
  fill("wait", Object.values(EXAMPLES.wait)[0]);
  if (values.size) for (const id of FIELDS[kind]) field(id).value = values.get(id) ?? "";
  field(kind).checked = true;
  showKind();
  show(fault);
};

addEventListener("input", (event) => {
  const { id, value } = /** @type {HTMLInputElement} */ (event.target);
  if (id in FIELDS) showKind();
  if (id === "example") fill(chosen(), value);
  const address = show();
  try {
    history.replaceState(null, "", `#${address}`);
  } catch {
    // A browser may refuse in a sandboxed frame, or when asked too often. The answer stands.
  }
});
addEventListener("hashchange", followAddress);
byId("embed").onfocus = () => field("embed").select();
byId("local").hidden = location.protocol !== "file:";
followAddress();
