// Runs one job, away from the page.
import { initSync, run } from "../generated/engine";
import type { Job, Report } from "./messages";
import { sayIn } from "./words";

/** More output than this would make the page slow to lay out. */
const MOST_CHARACTERS = 1_500_000;
const MOST_REPORTS = 1000;
const PROGRESS_MILLISECONDS = 200;

const post: (report: Report) => void = self.postMessage.bind(self);

self.onmessage = ({ data }: MessageEvent<{ engine: WebAssembly.Module; job: Job }>) => {
  const { name, source, lang, format, isSaved } = data.job;
  let [characters, reports, lastProgress] = [0, 0, 0];
  const show = (report: Report, length: number): void => {
    characters += length;
    reports += 1;
    const floods = !isSaved && (characters > MOST_CHARACTERS || reports > MOST_REPORTS);
    post(floods ? { kind: "end", ending: "flooded" } : report);
  };
  const listener = {
    answer: (painted: string) => show({ kind: "answer", painted }, painted.length),
    problem(message: string, hint: string | undefined, isWarning: boolean, from?: number, to?: number) {
      show({ kind: "problem", message, hint, isWarning, from, to }, message.length);
    },
    outOfMemory: (gibibytes: number) => sayIn(lang, "memory", String(gibibytes)),
    progress(doing: string) {
      if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
      lastProgress = performance.now();
      post({ kind: "progress", doing });
    },
  };
  initSync({ module: data.engine });
  const entropy = crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
  post({ kind: "end", ending: run(name, source, lang, format, entropy, listener) ? "done" : "failed" });
};
