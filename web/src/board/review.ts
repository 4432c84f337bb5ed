// Each lynch beside the best move, as a chart whose days lead back into the game.
import { button, type Child, make } from "../browser";
import { say } from "../words";
import type { Review, ReviewedDay } from "./counsel";
import { gauge, grounds, weakness } from "./figures";

export function drawReview(review: Review, goToDay: (day: number) => void): Child[] {
  const columns = review.days.map(({ day, lynched, worth, best, loss }) => {
    const properties = { id: `review-${day}`, className: loss?.low ? "costly" : "", ariaLabel: say("toDay", String(day)) };
    const bars = make("span", { className: "bars" }, gauge(worth, "played"), gauge(best));
    const column = button(bars, () => goToDay(day), properties);
    column.append(make("b", {}, say("dayColumn", String(day))), make("small", {}, lynched ?? say("nobody")));
    return column;
  });
  const scale = make("div", { className: "scale", ariaHidden: "true" }, ...["100%", "50%", "0"].map((it) => make("span", {}, it)));
  const key = [make("span", { className: "played" }, say("played")), make("span", {}, say("bestMove"))];
  return [
    make("p", { className: "key" }, make("b", {}, say("townChance")), ...key),
    make("div", { className: "columns" }, scale, ...columns),
    make("p", { className: "note" }, say("reviewHint")),
    make("ol", { className: "days" }, ...review.days.map(row)),
    weakness(review.days.some(({ isTooWeak }) => isTooWeak)),
    grounds(review),
  ];
}

function row({ day, lynched, worth, best, bestMove, loss }: ReviewedDay): HTMLElement {
  const line = (words: string, figure: string): HTMLElement => make("p", {}, make("span", {}, words), " ", make("b", {}, figure));
  return make(
    "li",
    { className: loss?.low ? "costly" : "" },
    make("h4", {}, say("dayColumn", String(day))),
    line(lynched === null ? say("noLynch") : say("lynchOf", lynched), worth.words),
    loss?.high !== 0 && bestMove && line(say("bestWas", bestMove), best.words),
    line(say("loss"), loss?.words ?? say("unproven")),
  );
}
