// One question put to the dealers. They share out its chunks, so their number changes no count.

import { Dealer } from "./dealer.js";

/** @typedef {{ dealt: number, deals: number, isExact: boolean, isFewer: boolean }} Progress */

export const USUAL_DEALS = 5_000_000;
// By the engine's estimate for one native thread, so that a link deals the same on every device.
const PATIENCE_SECONDS = 4;
const BATCH_MS = 50;
const REDRAW_MS = 150;
const MOST_DEALERS = 4;
// Each solves the holds for itself, and keeps them.
const MOST_DRAWING = 2;

/** @type {(Dealer | undefined)[]} */
const dealers = [];

/** @param {{ chunkSize: number, chunkSeconds: number }} plan */
function usualDeals({ chunkSize, chunkSeconds }) {
  const most = Math.ceil((PATIENCE_SECONDS / chunkSeconds) * chunkSize);
  return Math.min(USUAL_DEALS, Number(most.toPrecision(1)));
}

/**
 * Ends the workers that are busy with something of no more use.
 * @param {Fields} [fields] The next game.
 */
export function clearTable(fields) {
  for (const dealer of dealers) if (dealer?.isInTheWay(fields)) dealer.leave();
}

export class Run {
  /**
   * @param {Fields} fields
   * @param {{ seed: string, deals?: number, report(progress: Progress): void }} options
   */
  constructor(fields, options) {
    this.fields = fields;
    this.options = options;
    this.isOver = false;
  }

  /** @param {number} seat */
  dealer(seat) {
    if (this.isOver) throw new Error("The run was cancelled.");
    if (!dealers[seat] || dealers[seat].isGone) dealers[seat] = new Dealer();
    return dealers[seat];
  }

  /**
   * Throws once the run is over, so that no late answer is drawn.
   * @template Answer
   * @param {Promise<Answer>} coming
   */
  async inTime(coming) {
    const answer = await coming;
    if (this.isOver) throw new Error("The run was cancelled.");
    return answer;
  }

  game(seat = 0) {
    return this.inTime(this.dealer(seat).sit(this.fields));
  }

  /**
   * @template {keyof Protocol} Ask
   * @param {Ask} ask
   * @param {Protocol[Ask][0]} request
   */
  ask(ask, request, seat = 0) {
    return this.inTime(this.dealer(seat).ask(ask, request));
  }

  /**
   * Calls `draw` at once, now and then, and last with every deal.
   * @template {Protocol["read"][1]} Answer
   * @param {Question} question
   * @param {(answer: Answer) => void} draw
   */
  async sample(question, draw) {
    const { seed, report } = this.options;
    const plan = await this.ask("plan", question);
    if ("exact" in plan) {
      report({ dealt: plan.exact.deals, deals: plan.exact.deals, isExact: true, isFewer: false });
      return draw(/** @type {Answer} */ (plan.exact));
    }
    const deals = this.options.deals ?? usualDeals(plan);
    const isFewer = !this.options.deals && deals < USUAL_DEALS;
    const chunks = Math.ceil(deals / plan.chunkSize);
    /** @type {string[]} */
    const samples = [];
    /** @type {Promise<unknown>[]} */
    const inHand = [];
    let [next, batch, due] = [0, 8, 0];
    /** @type {unknown} */
    let failure;

    /** @param {number} seat */
    const deal = async (seat) => {
      const [from, to, started] = [next, Math.min(next + batch, chunks), performance.now()];
      next = to;
      samples.push((await this.ask("deal", { seed, deals, from, to }, seat)).sample);
      const growth = Math.min(BATCH_MS / (performance.now() - started + 1), 4);
      batch = Math.ceil((to - from) * growth);
    };
    const read = async () => {
      const started = performance.now();
      const answer = await this.ask("read", { seed, samples: samples.splice(0) });
      report({ dealt: answer.deals, deals, isExact: false, isFewer });
      draw(/** @type {Answer} */ (answer));
      due = performance.now() + Math.max(REDRAW_MS, 3 * (performance.now() - started));
    };
    /** @param {number} seat */
    const help = async (seat) => {
      await this.game(seat);
      await this.ask("plan", question, seat);
      while (next < chunks) {
        inHand[seat] = deal(seat);
        await inHand[seat];
      }
    };

    await deal(0);
    // Starts are slow to read, and mean little on few deals.
    if ("starts" in question) due = performance.now() + 1000;
    else if (next < chunks) await read();
    const seats = Math.min(
      navigator.hardwareConcurrency || 2,
      this.fields.draw_rounds ? MOST_DRAWING : MOST_DEALERS,
    );
    for (let seat = 1; seat < seats && next < chunks; seat++) {
      help(seat).catch((error) => {
        failure = error;
      });
    }
    while (next < chunks) {
      if (failure) throw failure;
      await deal(0);
      if (next < chunks && performance.now() > due) await read();
    }
    await Promise.all(inHand);
    await read();
  }
}
