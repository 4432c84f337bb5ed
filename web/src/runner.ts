// Does one job at a time in a worker, which it ends to stop the job. So stopping always works, and a crash spoils nothing.
import type { Ending, Job, Problem, Report, Task } from "./messages";
import { currentLang } from "./words";

/** The bundled text of worker.ts. */
declare const WORKER_SOURCE: string;

const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
/** A worker never gives memory back, so only one that was done this quickly is kept for the next job. */
const QUICK_MILLISECONDS = 1000;

export interface Reply<Answer> {
  answer?: Answer;
  problems: Problem[];
  ending: Ending;
}

export class Runner {
  private idle: Worker | undefined;
  private current: { worker: Worker; listen: (report: Report) => void; started: number } | undefined;

  constructor(private readonly engine: WebAssembly.Module) {}

  /** Stops any job, and starts this one. The last report is always its end. */
  start(job: Job, listen: (report: Report) => void): void {
    this.stop();
    const worker = this.idle ?? new Worker(SCRIPT);
    [this.idle, this.current] = [undefined, { worker, listen, started: performance.now() }];
    worker.onmessage = ({ data }: MessageEvent<Report>) => this.hear(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.hear(worker, { kind: "end", ending: "crashed" });
    };
    worker.postMessage({ engine: this.engine, job });
  }

  /** As `start`, for a task with one answer. `onNews` hears its drafts and its progress. */
  ask<Answer>(task: Task, source: string, onNews?: (report: Report) => void): Promise<Reply<Answer>> {
    const reply: Reply<Answer> = { problems: [], ending: "done" };
    return new Promise((resolve) => {
      this.start({ ...task, source, lang: currentLang() }, (report) => {
        if (report.kind === "answer") reply.answer = JSON.parse(report.painted) as Answer;
        else if (report.kind === "problem") reply.problems.push(report);
        else if (report.kind === "end") resolve({ ...reply, ending: report.ending });
        else onNews?.(report);
      });
    });
  }

  stop(): void {
    if (this.current) this.hear(this.current.worker, { kind: "end", ending: "stopped" });
  }

  private hear(worker: Worker, report: Report): void {
    if (this.current?.worker !== worker) return;
    const { listen, started } = this.current;
    if (report.kind === "end") {
      if (report.ending === "done" && performance.now() - started < QUICK_MILLISECONDS) this.idle = worker;
      else worker.terminate();
      this.current = undefined;
    }
    listen(report);
  }
}
