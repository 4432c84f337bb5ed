// A report, as players write it down.
import { make } from "../browser";
import { say } from "../words";
import type { Deed } from "./state";

/** The mark of a result is drawn, since in dark mode the letters ○ and ● would swap their colours. */
export function mark(deed: Deed): HTMLElement {
  if (deed !== "wolf" && deed !== "human") return make("small", {}, say(deed));
  return make("i", { className: `mark ${deed}`, role: "img", ariaLabel: say(deed) });
}
