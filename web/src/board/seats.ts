// The seats, each with his chance of being a wolf and all that has been said of him.
import { byId, fill, make } from "../browser";
import { say } from "../words";
import { mark } from "./marks";
import { type Seat, type State, titleOf } from "./state";

export function showSeats(state: State, open: (seat: number) => void): void {
  const tiles = state.seats.map((seat, index) => {
    const button = tile(state, seat, index);
    button.onclick = () => open(index);
    return button;
  });
  fill(byId("seats", HTMLElement), ...tiles);
}

function tile(state: State, seat: Seat, index: number): HTMLElement {
  const death = state.tolls.flatMap(({ deaths }) => deaths).find((one) => one.seat === index);
  const results = state.reports.filter(({ target, deed }) => target === index && (deed === "wolf" || deed === "human"));
  const votes = state.votes.filter(([, target]) => target === index).length;
  const button = make(
    "button",
    { id: `seat-${index}`, className: seat.isAlive ? "seat" : "seat dead", ariaHasPopup: "dialog" },
    make("b", {}, seat.title),
    make("span", { className: "odds" }, make("small", {}, say("wolfChance")), " ", seat.wolf?.decimal ?? "–"),
    make(
      "span",
      { className: "tags" },
      seat.claim && make("span", { className: "claim" }, say("claimTag", seat.claim)),
      death && make("span", {}, say(death.fate)),
      votes > 0 && make("span", {}, say("voteCount", String(votes))),
      ...results.map(({ by, deed }) => make("span", {}, mark(deed), titleOf(state, by))),
    ),
  );
  button.style.setProperty("--heat", String(seat.wolf?.size ?? 0));
  return button;
}
