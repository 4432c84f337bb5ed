// Today's moves, best first, each with what is proven of it.
import { type Child, make } from "../browser";
import { say } from "../words";
import type { Advice } from "./counsel";
import { gauge, grounds, headline, weakness } from "./figures";

export function drawAdvice(advice: Advice, isDraft: boolean): Child[] {
  const { worth, moves, isTooWeak, verdict } = advice;
  const rows = moves.map((move) =>
    make("li", {}, make("span", {}, move.label), " ", make("b", {}, move.worth.words), gauge(move.worth)),
  );
  return [
    headline(say("townChance"), worth),
    rows.length > 0 ? make("ol", { className: "moves" }, ...rows) : gauge(worth),
    !isDraft && (weakness(isTooWeak) || (verdict && make("p", { className: "note verdict" }, verdict))),
    grounds(advice),
  ];
}
