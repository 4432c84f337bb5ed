// The answers under the board that take longer than its state, and so never hold up a tap.
import { button, type Child, make } from "../browser";
import { lasting } from "../storage";
import { say } from "../words";
import { drawAdvice } from "./advice";
import { type Advice, isExact, type Review, type Strategy } from "./counsel";
import { Panel } from "./panel";
import { drawReview } from "./review";
import type { Position } from "./state";
import { StrategyReader } from "./strategy";

const PAUSE_MILLISECONDS = 300;

export class Analysis {
  private readonly views: Panel<{ html: string }>;
  private readonly advice: Panel<Advice>;
  private readonly strategy: Panel<Strategy>;
  private readonly review: Panel<Review>;
  private readonly reader = new StrategyReader(() => this.strategy.draw());
  private shown: Position | undefined;
  /** Where the strategy starts. It stays while the game goes on from there, since its floor is that of the whole plan. */
  private planned: Position | undefined;
  private wasOver = false;

  constructor(engine: WebAssembly.Module, goToDay: (day: number) => void) {
    const pause = PAUSE_MILLISECONDS;
    // The engine escapes all of the user's text.
    this.views = new Panel(engine, { word: "views", pause: 0, draw: ({ html }) => [make("div", { innerHTML: html })] });
    this.advice = new Panel<Advice>(engine, {
      word: "advise",
      pause,
      draw: drawAdvice,
      isRough: ({ worth, moves }) => !isExact(worth) || moves.some((move) => !isExact(move.worth)),
    });
    this.strategy = new Panel<Strategy>(engine, {
      word: "strategy",
      pause,
      draw: (strategy) => [this.offerNewPlan(), ...this.reader.draw(strategy)],
      isRough: ({ floor }) => !isExact(floor),
    });
    this.review = new Panel<Review>(engine, {
      word: "review",
      pause,
      draw: (review) => drawReview(review, goToDay),
      isRough: ({ days }) => days.some(({ loss }) => !loss || !isExact(loss)),
    });
    // Advice costs a phone some battery, so it stays off for one who has folded it.
    const { element } = this.advice;
    element.open = lasting.get("advice") !== "off";
    element.addEventListener("toggle", () => lasting.set("advice", element.open ? null : "off"));
    this.strategy.element.addEventListener("toggle", () => this.plan());
  }

  /** After a step back, `shown` is only a part of the `whole` game. */
  start(shown: Position, whole: Position): void {
    const { awaits, winner } = shown.state;
    this.shown = shown;
    this.views.ask(awaits ? undefined : shown.source);
    this.advice.ask(awaits || winner ? undefined : shown.source);
    this.plan();

    const isOver = !!whole.state.winner;
    if (isOver !== this.wasOver) this.review.element.open = this.wasOver = isOver;
    const hasLynch = whole.state.tolls.some(({ atNight }) => !atNight);
    this.review.ask(hasLynch && !whole.state.awaits ? whole.source : undefined);
  }

  /** The review goes on through a step back, since it is of the whole game. */
  step(): void {
    this.shown = undefined;
    for (const panel of [this.views, this.advice]) panel.stop();
  }

  stop(): void {
    this.step();
    for (const panel of [this.strategy, this.review]) panel.stop();
  }

  private plan(): void {
    const { shown, planned, strategy } = this;
    if (!shown) return;
    const isOpen = strategy.element.open;
    const goesOn = isOpen && planned && shown.source.startsWith(planned.source.slice(0, planned.state.end));
    if (!goesOn || !strategy.knows(planned.source)) this.planned = shown.state.awaits ? undefined : shown;
    strategy.ask(shown.state.winner ? undefined : this.planned?.source);
  }

  private offerNewPlan(): Child {
    if (!this.shown || this.shown.state.awaits || this.shown.source === this.planned?.source) return null;
    const replan = (): void => {
      this.planned = undefined;
      this.plan();
    };
    return make("p", { className: "banner" }, make("span", {}, say("planIsEarlier")), button(say("replan"), replan));
  }
}
