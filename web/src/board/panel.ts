// A fold under the board that answers one question. It works only while it is open, and in a worker of its own.
import { button, byId, type Child, fill, make } from "../browser";
import type { Report } from "../messages";
import { withCode } from "../problems";
import { Runner } from "../runner";
import { currentLang, say } from "../words";

/** The work of "Think longer", beside the usual 1. */
const GREATER_EFFORT = 6;
const MOST_REMEMBERED = 40;

export interface Question<Answer> {
  /** As a log asks it. The fold has it as its id. */
  word: "views" | "advise" | "strategy" | "review";
  /** How long the position must stand before the work starts, so that a run of taps wastes none. */
  pause: number;
  draw: (answer: Answer, isDraft: boolean) => Child[];
  /** Whether more work could improve it. */
  isRough?: (answer: Answer) => boolean;
}

function keyOf(source: string): string {
  return `${currentLang()} ${source}`;
}

export class Panel<Answer> {
  readonly element: HTMLDetailsElement;
  private readonly body = make("div");
  private readonly footer = make("footer");
  private readonly runner: Runner;
  /** So that a step back or an undo costs no work. The oldest come first. */
  private readonly remembered = new Map<string, { answer: Answer; effort: number }>();
  private source: string | undefined;
  /** The key of the work under way, and its latest draft. */
  private work: { key: string; draft?: Answer; timer?: number } | undefined;

  constructor(
    engine: WebAssembly.Module,
    private readonly question: Question<Answer>,
  ) {
    this.runner = new Runner(engine);
    this.element = byId(question.word, HTMLDetailsElement);
    this.element.append(this.body, this.footer);
    this.element.addEventListener("toggle", () => this.refresh());
  }

  private get key(): string {
    return keyOf(this.source ?? "");
  }

  knows(source: string): boolean {
    return this.remembered.has(keyOf(source));
  }

  /** With no source, the fold is hidden. */
  ask(source: string | undefined): void {
    this.source = source;
    this.element.hidden = source === undefined;
    this.refresh();
  }

  /** What is shown is out of date until the next `ask`. */
  stop(): void {
    this.source = undefined;
    this.halt();
    this.element.ariaBusy = "true";
  }

  private halt(): void {
    clearTimeout(this.work?.timer);
    this.work = undefined;
    this.runner.stop();
  }

  private refresh(): void {
    const isWanted = this.source !== undefined && this.element.open;
    if (!isWanted || this.work?.key !== this.key) this.halt();
    if (this.source !== undefined) this.element.ariaBusy = "false";
    if (!isWanted) return;
    if (!this.work && !this.remembered.has(this.key)) this.start(1, this.question.pause);
    this.draw();
  }

  draw(): void {
    const known = this.remembered.get(this.key);
    const answer = known?.answer ?? this.work?.draft;
    // The room of the last answer is kept, so that nothing below it moves under a finger.
    this.body.style.minHeight = answer ? "" : `${this.body.offsetHeight}px`;
    fill(this.body, ...(answer ? this.question.draw(answer, !known) : []));
    const longer = (): void => {
      this.start(GREATER_EFFORT, 0);
      this.draw();
    };
    const mayGoOn = known?.effort === 1 && this.question.isRough?.(known.answer);
    if (!this.work) fill(this.footer, mayGoOn && button(say("longer"), longer));
    else if (!this.footer.querySelector("progress")) fill(this.footer, make("progress"), make("span", {}, say("running")));
    this.element.dataset.state = this.work ? "running" : "done";
  }

  private start(effort: number, pause: number): void {
    const [source = "", key, { word }] = [this.source, this.key, this.question];
    const hear = (report: Report): void => {
      if (report.kind === "progress" && (word !== "advise" || effort > 1)) {
        this.footer.querySelector("span")?.replaceChildren(report.doing.split("\n", 1).join());
      } else if (report.kind === "draft" && word === "advise" && this.work) {
        this.work.draft = JSON.parse(report.json) as Answer;
        this.draw();
      }
    };
    const run = async (): Promise<void> => {
      const { answer, problems, ending } = await this.runner.ask<Answer>({ kind: "ask", word, effort }, source, hear);
      if (ending === "stopped") return;
      this.work = undefined;
      if (answer) this.remember(key, answer, effort);
      this.draw();
      if (!answer) fill(this.footer, make("p", {}, ...withCode(problems[0]?.message ?? say("crashed"))));
    };
    fill(this.footer);
    this.work = { key, timer: window.setTimeout(() => void run(), pause) };
  }

  private remember(key: string, answer: Answer, effort: number): void {
    this.remembered.set(key, { answer, effort });
    const [oldest] = this.remembered.keys();
    if (oldest && this.remembered.size > MOST_REMEMBERED) this.remembered.delete(oldest);
  }
}
