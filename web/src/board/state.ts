// What the engine says of a log. A seat is known by its place in `seats`, and a place in the text by its UTF-16 units.

export interface Chance {
  /** From 0 to 1, for a picture only. */
  size: number;
  /** Such as "≈33.33%". */
  decimal: string;
  /** Such as "1/3 ≈ 33.33%". */
  whole: string;
}

export interface Seat {
  title: string;
  isAlive: boolean;
  claim: string | null;
  /** Null, as `chances` is, while the log awaits a line. */
  wolf: Chance | null;
  /** One for each of the state's `roles`. */
  chances: Chance[] | null;
}

export type Deed = "wolf" | "human" | "nothing" | "protect" | "block" | "kill";
export type Fate = "lynched" | "died" | "dragged" | "followed" | "shot";

export interface Report {
  by: number;
  /** The day after its night. */
  day: number;
  deed: Deed;
  target: number | null;
}

/** The deaths of a day's lynch, or of the night before it. */
export interface Toll {
  day: number;
  atNight: boolean;
  deaths: { seat: number; fate: Fate }[];
  /** The end of its first line. */
  end: number;
}

/** A line that is no event: an assumption, or something known or supposed. */
export interface Premise {
  isSupposition: boolean;
  text: string;
  from: number;
  to: number;
  /** For a line that ends in a chance. `stem` is the line without it. */
  slider: { stem: string; chance: Chance } | null;
}

export interface State {
  day: number;
  isNight: boolean;
  winner: "town" | "wolves" | "foxes" | null;
  /** What must follow before any deal fits. */
  awaits: "deaths" | "claims" | null;
  lynchesLeft: number | null;
  deals: string | null;
  roles: string[];
  seats: Seat[];
  reports: Report[];
  tolls: Toll[];
  /** Each voter and his target, in the round under way. */
  votes: [number, number][];
  premises: Premise[];
  /** The end of the last line before play. */
  head: number;
  /** The end of each line that holds an event. */
  steps: number[];
  /** The end of the log's last line. */
  end: number;
}

/** Something that can be tapped next. */
export interface Move {
  kind: Deed | Fate | "claim" | "deny" | "retract" | "vote" | "is" | "event" | "assume" | "allow";
  line: string;
  /** A line to write above it. */
  heading: string | null;
  role: string | null;
  /** For a shot, the seat who fired it. */
  target: number | null;
}

/** A text, what the engine says of it, and the moves that name no seat. */
export interface Position {
  source: string;
  state: State;
  moves: Move[];
}

/** Whether its line holds for the whole game. */
export function isSetting({ kind }: Move): boolean {
  return kind === "assume" || kind === "allow";
}

export function tollOf(state: State, day: number, atNight: boolean): Toll | undefined {
  return state.tolls.find((toll) => toll.day === day && toll.atNight === atNight);
}

export function titleOf(state: State, seat: number | null): string {
  return state.seats[seat ?? -1]?.title ?? "";
}
