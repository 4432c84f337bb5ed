// The parts that advice, reviews and strategies are all drawn with.
import { type Child, make } from "../browser";
import { withCode } from "../problems";
import { say } from "../words";
import type { Counsel, Worth } from "./counsel";

/** Solid up to the floor, and pale from there to a ceiling. */
export function gauge({ low, high }: Worth, className = ""): HTMLElement {
  const element = make("span", { className: `gauge ${className}` });
  element.style.setProperty("--low", `${100 * low}%`);
  element.style.setProperty("--high", `${100 * (high ?? low)}%`);
  return element;
}

export function headline(title: string, worth: Worth): HTMLElement {
  return make("p", { className: "headline" }, make("span", {}, title), " ", make("b", {}, worth.words));
}

export function weakness(isTooWeak: boolean): Child {
  return isTooWeak && make("p", { className: "weak" }, say("tooWeak"));
}

export function grounds({ notes }: Counsel): Child {
  const lines = notes.map((note) => make("p", { className: "note" }, ...withCode(note)));
  return notes.length > 0 && make("details", {}, make("summary", {}, say("grounds")), ...lines);
}
