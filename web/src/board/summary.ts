// Where the game stands, and the events that name no seat.
import { button, byId, fill, make } from "../browser";
import { say, type Word } from "../words";
import type { Move, Position, State } from "./state";

export function showSummary({ source, state, moves }: Position, play: (move: Move) => void): void {
  const hour = say(state.winner ?? (state.isNight ? "night" : "day"), String(state.day));
  fill(byId("hour", HTMLElement), hour);
  fill(byId("counts", HTMLElement), counts(state).join(" · "));

  const end = state.steps.at(-1);
  const last = end === undefined ? "" : source.slice(source.lastIndexOf("\n", end - 1) + 1, end).trim();
  fill(byId("last", HTMLElement), last && make("code", {}, last));

  const events = moves.filter(({ kind }) => kind === "event" || (kind === "allow" && state.awaits === "claims"));
  fill(
    byId("events", HTMLElement),
    make("p", { className: state.awaits ? "awaits" : "" }, say(prompt(state))),
    ...events.map((move) => button(move.line, () => play(move))),
  );
}

function prompt({ awaits, winner, isNight }: State): Word {
  if (awaits) return awaits === "deaths" ? "awaitsDeaths" : "awaitsClaims";
  if (winner) return "promptOver";
  return isNight ? "promptNight" : "promptDay";
}

function counts({ seats, lynchesLeft, deals, winner }: State): string[] {
  return [
    say("alive", String(seats.filter((seat) => seat.isAlive).length)),
    lynchesLeft === null || winner ? "" : say("lynchesLeft", String(lynchesLeft)),
    deals === null ? "" : say("deals", deals),
  ].filter(Boolean);
}
