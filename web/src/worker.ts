// Does jobs away from the page.
import { board_ask, board_moves, board_state, check, complete, initSync, run } from "../generated/engine";
import type { Job, Problem, Report } from "./messages";
import { sayIn } from "./words";

/** More output than this would make the page slow to lay out. */
const MOST_CHARACTERS = 1_500_000;
const MOST_REPORTS = 1000;
const PROGRESS_MILLISECONDS = 200;

const post: (report: Report) => void = self.postMessage.bind(self);

/** The engine calls these. */
class Listener {
  private characters = 0;
  private reports = 0;
  private lastTold = 0;
  /** The latest progress and the latest draft, until it is time to tell them. */
  private readonly untold = new Map<Report["kind"], Report>();

  constructor(private readonly job: Job) {}

  answer(painted: string): void {
    this.untold.clear();
    this.show({ kind: "answer", painted }, painted.length);
  }

  problem(json: string): void {
    this.show({ ...(JSON.parse(json) as Problem), kind: "problem" }, json.length);
  }

  outOfMemory(gibibytes: number): string {
    return sayIn(this.job.lang, "memory", String(gibibytes));
  }

  progress(doing: string): void {
    this.untold.set("progress", { kind: "progress", doing });
    this.tick();
  }

  draft(json: string): void {
    this.untold.set("draft", { kind: "draft", json });
    this.tick();
  }

  /** The last word of progress is never dropped, since it is all that Stop can keep. */
  tick(): void {
    if (this.untold.size === 0 || performance.now() - this.lastTold < PROGRESS_MILLISECONDS) return;
    for (const report of this.untold.values()) post(report);
    this.untold.clear();
    this.lastTold = performance.now();
  }

  private show(report: Report, length: number): void {
    this.characters += length;
    this.reports += 1;
    const isShown = this.job.kind === "run" && !this.job.isSaved;
    const floods = isShown && (this.characters > MOST_CHARACTERS || this.reports > MOST_REPORTS);
    post(floods ? { kind: "end", ending: "flooded" } : report);
  }
}

/** False for a run that did not reach its end with every assert true. */
function perform(job: Job): boolean {
  const [{ source, lang }, listener] = [job, new Listener(job)];
  switch (job.kind) {
    case "run":
      return run(job.name, source, lang, job.format, crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n, listener);
    case "check":
      check(source, lang, listener);
      break;
    case "complete":
      complete(source, job.cursor, lang, listener);
      break;
    case "state":
      board_state(source, lang, listener);
      break;
    case "moves":
      board_moves(source, job.seat, lang, listener);
      break;
    case "ask":
      board_ask(source, job.word, job.effort, lang, listener);
  }
  return true;
}

self.onmessage = ({ data }: MessageEvent<{ engine: WebAssembly.Module; job: Job }>) => {
  initSync({ module: data.engine });
  post({ kind: "end", ending: perform(data.job) ? "done" : "failed" });
};
