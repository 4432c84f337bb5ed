// An error or a warning, as a card.
import { button, type Child, make } from "./browser";
import type { Problem } from "./messages";
import { worded } from "./words";

/** What stands between backticks becomes code. */
export function withCode(words: string): Child[] {
  const parts = words.split("`");
  if (parts.length % 2 === 0) return [words];
  return parts.map((part, index) => (index % 2 === 1 ? make("code", {}, part) : part));
}

/** It has a button for each place, which `visit` shows. */
export function problemCard(problem: Problem, source: string, visit: (from: number, to: number) => void): HTMLElement {
  const { message, hint, isWarning, places } = problem;
  const rows = places.map(({ from, to, label }) => {
    const line = String(source.slice(0, from).split("\n").length);
    const link = worded(button("", () => visit(from, to)), "line", line);
    return make("p", { className: "place" }, link, ...withCode(label));
  });
  return make(
    "aside",
    { className: isWarning ? "problem warning" : "problem" },
    worded(make("b"), isWarning ? "warning" : "error"),
    make("p", {}, ...withCode(message)),
    ...rows,
    hint && make("p", { className: "hint" }, ...withCode(hint)),
  );
}
