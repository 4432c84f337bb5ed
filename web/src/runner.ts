// Gives each run a worker of its own, so that stopping always works and a crash spoils nothing.
import type { Job, Report } from "./messages";

/** The bundled text of worker.ts. */
declare const WORKER_SOURCE: string;

export class Runner {
  private readonly script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  private current?: { worker: Worker; listen: (report: Report) => void } | undefined;

  constructor(private readonly engine: WebAssembly.Module) {}

  /** Stops any run, and starts this one. The last report is always its end. */
  start(job: Job, listen: (report: Report) => void): void {
    this.stop();
    const worker = new Worker(this.script);
    this.current = { worker, listen };
    worker.onmessage = ({ data }: MessageEvent<Report>) => this.hear(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.hear(worker, { kind: "end", ending: "crashed" });
    };
    worker.postMessage({ engine: this.engine, job });
  }

  stop(): void {
    if (this.current) this.hear(this.current.worker, { kind: "end", ending: "stopped" });
  }

  private hear(worker: Worker, report: Report): void {
    if (this.current?.worker !== worker) return;
    const { listen } = this.current;
    if (report.kind === "end") {
      worker.terminate();
      this.current = undefined;
    }
    listen(report);
  }
}
