// The one line in which the page tells what it has done.
import { byId, type Child, fill, make } from "./browser";
import { type Word, worded } from "./words";

/** Shows a line with any controls that belong to it, or takes the line away. */
export function notify(word?: Word, detail = "", ...controls: Child[]): void {
  byId("notice", HTMLElement).hidden = !word;
  fill(byId("notice-text", HTMLElement), word && worded(make("span"), word, detail), ...controls);
}
