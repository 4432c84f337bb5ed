// What the page and its workers say to each other.
import type { Lang } from "./words";

export interface Run {
  kind: "run";
  name: string;
  /** "page" asks for a whole page to share, as one answer. */
  format: string;
  /** Whether the answers go to a file, and those on the page stay. */
  isSaved: boolean;
}

/** Every task but a run has at most one answer, in JSON. */
export type Task =
  | Run
  | { kind: "check" }
  | { kind: "complete"; cursor: number }
  | { kind: "state" }
  | { kind: "moves"; seat: number }
  | { kind: "ask"; word: string; effort: number };

export type Job = Task & { source: string; lang: Lang };

export interface Problem {
  kind: "problem";
  message: string;
  hint: string | null;
  isWarning: boolean;
  /** In UTF-16 units of the source, the main one first. A label may be empty. */
  places: { from: number; to: number; label: string }[];
}

/** How a job ended. */
export type Ending = "done" | "failed" | "stopped" | "crashed" | "flooded";

export type Report =
  | { kind: "answer"; painted: string }
  | { kind: "draft"; json: string }
  | { kind: "progress"; doing: string }
  | { kind: "end"; ending: Ending }
  | Problem;
