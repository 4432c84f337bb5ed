// What the engine says for `advise`, `review` and `strategy`. Every worth is the town's chance.

export interface Worth {
  /** Such as "at least 48.8%". */
  words: string;
  /** From 0 to 1, for a picture only. `high` is null where no ceiling is proven. */
  low: number;
  high: number | null;
}

export interface Counsel {
  /** What the figures rest on. */
  notes: string[];
}

export interface Advice extends Counsel {
  worth: Worth;
  /** Best first. `lynch` has the titles of the seats that a lynch stands for. */
  moves: { label: string; lynch: string[]; worth: Worth }[];
  isTooWeak: boolean;
  verdict: string | null;
}

export interface ReviewedDay {
  day: number;
  lynched: string | null;
  worth: Worth;
  best: Worth;
  bestMove: string;
  /** Null unless it is proven. */
  loss: Worth | null;
  isTooWeak: boolean;
}

export interface Review extends Counsel {
  days: ReviewedDay[];
}

/** Words, with a number where a seat's name goes. */
export type Phrase = (string | number)[];
/** For each seat, the seat that takes its part in all that follows. */
export type Exchange = number[];

export interface Choice {
  /** Empty if there is nothing to do. */
  words: Phrase;
  /** One of these is drawn. */
  lots: Exchange[];
  /** That of each lot, as a fraction and as a size. */
  chance: string;
  size: number;
  orders: Phrase[];
}

export type Topic = "deaths" | "roles" | "claims" | "results";

export interface Case {
  /** It can follow only a choice that gives all these. */
  orders: Phrase[];
  events: { topic: Topic; by: number | null; night: number; words: Phrase }[];
  /** Each gives another case, which is played in the same way. */
  alike: Exchange[];
  then: { turn: number; exchange: Exchange } | "folded" | "givenUp";
}

export interface Turn {
  day: number;
  isNight: boolean;
  /** Whether its cases tell who died in the night. */
  hasDawn: boolean;
  choices: Choice[];
  cases: Case[];
}

export interface Strategy extends Counsel {
  floor: Worth;
  isTooWeak: boolean;
  seats: string[];
  /** The first is the start. */
  turns: Turn[];
}

export function isExact({ low, high }: Worth): boolean {
  return low === high;
}
