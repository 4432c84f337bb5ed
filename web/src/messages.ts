// What the page and its worker say to each other.
import type { Lang } from "./words";

export interface Job {
  name: string;
  source: string;
  lang: Lang;
  /** "page" asks for a whole page to share, as one answer. */
  format: string;
  /** Whether the answers go to a file, and those on the page stay. */
  isSaved: boolean;
}

export interface Problem {
  kind: "problem";
  message: string;
  hint?: string | undefined;
  isWarning: boolean;
  /** Where it is in the source, in UTF-16 units. */
  from?: number | undefined;
  to?: number | undefined;
}

/** How a run ended. */
export type Ending = "done" | "failed" | "stopped" | "crashed" | "flooded";

export type Report =
  | { kind: "answer"; painted: string }
  | { kind: "progress"; doing: string }
  | { kind: "end"; ending: Ending }
  | Problem;
