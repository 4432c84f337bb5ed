// Keeps the board in step with the text, which is its only state.
import { button, byId, fill, make, onClick } from "../browser";
import type { Desk } from "../desk";
import { storedDraft } from "../drafts";
import { problemCard } from "../problems";
import { type Reply, Runner } from "../runner";
import { currentScreen, onScreen, showScreen } from "../screens";
import { onLang, say, worded } from "../words";
import { Analysis } from "./analysis";
import { addition, type Edit } from "./edits";
import { showPremises } from "./premises";
import { showRecord } from "./record";
import { showSeats } from "./seats";
import { Sheet } from "./sheet";
import { type Move, type Position, tollOf } from "./state";
import { showSummary } from "./summary";

const TYPING_MILLISECONDS = 200;

export class Board {
  private readonly element = byId("board", HTMLElement);
  private readonly runner: Runner;
  private readonly sheet: Sheet;
  private readonly analysis: Analysis;
  /** The whole game, and the part of it that is shown. Each is absent while it is worked out. */
  private whole: Position | undefined;
  private shown: Position | undefined;
  /** After a step back, how much of the text is shown. */
  private cut: number | undefined;
  private timer: number | undefined;

  constructor(
    engine: WebAssembly.Module,
    private readonly desk: Desk,
  ) {
    this.runner = new Runner(engine);
    this.sheet = new Sheet(engine, (position, move) => this.play(position, move));
    this.analysis = new Analysis(engine, (day) => this.goToDay(day));
    onClick({ back: () => this.step(-1), forward: () => this.step(1), latest: () => this.goTo(undefined) });
    desk.onChange((change) => {
      this.forget();
      if (change !== "tapped") this.sheet.close();
      this.timer = window.setTimeout(() => void this.refresh(), change === "typed" ? TYPING_MILLISECONDS : 0);
    });
    onLang(() => {
      this.forget();
      void this.refresh();
    });
    onScreen(() => {
      if (currentScreen() === "board") void this.refresh();
      else this.analysis.stop();
    });
  }

  private forget(): void {
    clearTimeout(this.timer);
    this.runner.stop();
    this.analysis.stop();
    this.whole = this.shown = this.cut = undefined;
    this.element.ariaBusy = "true";
  }

  private async refresh(): Promise<void> {
    if (currentScreen() !== "board") return;
    const source = this.desk.editor.text.slice(0, this.cut);
    this.element.ariaBusy = "true";
    const reply = await this.runner.ask<Omit<Position, "source">>({ kind: "state" }, source);
    if (reply.ending === "stopped") return;
    this.shown = reply.answer && { ...reply.answer, source };
    if (this.cut === undefined) this.whole = this.shown;
    byId("game", HTMLElement).hidden = !this.shown;
    fill(byId("board-problems", HTMLElement), ...(this.shown ? [] : this.refusal(reply, source)));
    this.showWayBack();
    if (this.shown) this.show(this.shown);
    else this.sheet.close();
    this.element.ariaBusy = "false";
  }

  private show(position: Position): void {
    const play = (move: Move): void => this.play(position, move);
    showSummary(position, play);
    showSeats(position.state, (seat) => this.sheet.open(seat, this.shown));
    showRecord(position.state, (day) => this.goToDay(day));
    showPremises(position, play, (source, edit) => this.edit(source, edit));
    this.sheet.update(position);
    this.analysis.start(position, this.whole ?? position);
  }

  private refusal({ problems, ending }: Reply<unknown>, source: string): HTMLElement[] {
    const visit = (from: number, to: number): void => {
      if (!byId("editor", HTMLElement).offsetParent) showScreen("script");
      this.desk.editor.select(from, to);
    };
    if (problems.length > 0) return problems.map((problem) => problemCard(problem, source, visit));
    if (ending === "crashed") return [make("aside", { className: "problem" }, say("crashed"))];
    return [make("p", {}, say("noGame")), button(say("newGame"), () => showScreen("setup"))];
  }

  /** The places in the text at which the board can stand, but for its end. */
  private get stops(): number[] {
    return this.whole ? [this.whole.state.head, ...this.whole.state.steps].slice(0, -1) : [];
  }

  private step(by: 1 | -1): void {
    const { stops, cut = Infinity } = this;
    if (by > 0) this.goTo(stops.find((stop) => stop > cut));
    else this.goTo(stops.findLast((stop) => stop < cut) ?? this.cut);
  }

  private goTo(cut: number | undefined): void {
    if (!this.whole || cut === this.cut) return;
    [this.cut, this.shown] = [cut, undefined];
    this.analysis.step();
    void this.refresh();
  }

  /** To just before its lynch, where another can be tried. */
  private goToDay(day: number): void {
    const lynch = this.whole && tollOf(this.whole.state, day, false);
    this.goTo(lynch && this.stops.findLast((stop) => stop < lynch.end));
    byId("back", HTMLElement).focus({ preventScroll: true });
    this.element.scrollTo(0, 0);
    scrollTo(0, 0);
  }

  private showWayBack(): void {
    const isPast = this.cut !== undefined;
    byId("past", HTMLElement).hidden = !isPast;
    // They keep the focus at either end, which a disabled button would lose.
    byId("back", HTMLElement).ariaDisabled = String(!this.stops.some((stop) => stop < (this.cut ?? Infinity)));
    byId("forward", HTMLElement).ariaDisabled = String(!isPast);
    const real = storedDraft(this.desk.draft.origin ?? "");
    byId("variation", HTMLElement).hidden = !real;
    if (!real) return;
    worded(byId("variation-text", HTMLElement), "isVariation", real.name);
    onClick({ "real-game": () => this.desk.open(storedDraft(real.id) ?? real) });
  }

  private play(position: Position, move: Move): void {
    this.edit(position.source, addition(position, move));
  }

  /** A tap that was meant for an earlier text does nothing. One in the past starts a variation. */
  private edit(source: string, edit: Edit): void {
    if (source !== this.desk.editor.text.slice(0, this.cut)) return;
    if (this.cut !== undefined) this.desk.branch(this.cut);
    this.desk.editor.edit(edit);
  }
}
