// Reads a strategy one event at a time, with the seats that are alike told apart.
import type { Case, Exchange, Phrase, Strategy, Topic, Turn } from "./counsel";

/** In the order in which they are asked about. */
const TOPICS: Topic[] = ["deaths", "roles", "claims", "results"];

/** A point at which the reader picks a way on. An ending has none. */
export interface Fork {
  kind: "orders" | Topic | "over" | "folded" | "givenUp";
  day: number;
  isNight: boolean;
  /** Whether some events of this topic have been picked already. */
  isBegun: boolean;
  ways: Way[];
}

export interface Way {
  /** Empty for "none of these". */
  words: string;
  /** For orders that are drawn by lot. */
  odds?: { chance: string; size: number };
  next: () => Fork;
}

/** A case for one seating, with those of its events that are still to be picked. */
interface Outcome {
  events: { topic: Topic; question: number; words: string }[];
  then: Case["then"];
  seats: Exchange;
  /** How much it says in all. */
  length: number;
}

export class Walk {
  constructor(private readonly strategy: Strategy) {}

  start(): Fork | undefined {
    const [first] = this.strategy.turns;
    return first && this.orders(first, [...this.strategy.seats.keys()]);
  }

  private orders(turn: Turn, seating: Exchange): Fork {
    const ways = turn.choices.flatMap(({ words, lots, orders, chance, size }) =>
      lots.map((lot): Way => {
        const seats = exchanged(seating, lot);
        const next = (): Fork => this.events(turn, this.outcomes(turn, orders, seats), turn.hasDawn);
        return { words: this.said(words, seats), odds: { chance, size }, next };
      }),
    );
    const [only, second] = ways;
    return only && !second && !only.words ? only.next() : fork("orders", turn, ways);
  }

  private outcomes(turn: Turn, orders: Phrase[], seating: Exchange): Outcome[] {
    const given = new Set(orders.map((order) => filled(order, seating).join("")));
    return turn.cases.flatMap((one) =>
      [seating, ...one.alike.map((exchange) => exchanged(seating, exchange))]
        .filter((seats) => one.orders.every((order) => given.has(filled(order, seats).join(""))))
        .map((seats) => {
          // Each result is a question of its own. The deaths are one, and so are the claims.
          const events = one.events.map(({ topic, by, night, words }) => {
            const own = topic === "results" ? 1e3 * (seats[by ?? 0] ?? 0) + night : 0;
            return { topic, question: 1e6 * TOPICS.indexOf(topic) + own, words: this.said(words, seats) };
          });
          return { events, then: one.then, seats, length: events.length + one.orders.length };
        }),
    );
  }

  /** At dawn the deaths are asked for even if the plan goes on only without any. */
  private events(turn: Turn, outcomes: Outcome[], isDawn: boolean, last?: number): Fork {
    const open = outcomes.flatMap(({ events }) => events).sort((one, other) => one.question - other.question);
    const first = isDawn && outcomes.length > 0 ? ({ topic: "deaths", question: 0 } as const) : open[0];
    if (!first) return this.after(turn, outcomes);
    const { topic, question } = first;
    const answers = new Set(open.filter((event) => event.question === question).map(({ words }) => words));
    const ways = [...answers].sort(new Intl.Collator(undefined, { numeric: true }).compare).map((words): Way => {
      const fitting = outcomes.filter(({ events }) => events.some((event) => event.words === words && event.question === question));
      const rest = fitting.map((one) => ({ ...one, events: one.events.filter((event) => event.words !== words || event.question !== question) }));
      return { words, next: () => this.events(turn, rest, false, question) };
    });
    const silent = outcomes.filter(({ events }) => events.every((event) => event.question !== question));
    if (silent.length > 0) ways.push({ words: "", next: () => this.events(turn, silent, false) });
    return { ...fork(topic, turn, ways), isBegun: question === last };
  }

  /** Of the cases that fit, the one that says most. */
  private after(turn: Turn, outcomes: Outcome[]): Fork {
    const [outcome] = outcomes.toSorted((one, other) => other.length - one.length);
    if (!outcome) return fork("over", turn, []);
    const { then, seats } = outcome;
    if (typeof then === "string") return fork(then, turn, []);
    const next = this.strategy.turns[then.turn];
    return next ? this.orders(next, exchanged(seats, then.exchange)) : fork("folded", turn, []);
  }

  private said(phrase: Phrase, seats: Exchange): string {
    const parts = filled(phrase, seats);
    return parts.map((part) => (typeof part === "number" ? this.strategy.seats[part] : part)).join("");
  }
}

function fork(kind: Fork["kind"], { day, isNight }: Turn, ways: Way[]): Fork {
  return { kind, day, isNight, isBegun: false, ways };
}

function exchanged(seats: Exchange, exchange: Exchange): Exchange {
  return exchange.map((other) => seats[other] ?? other);
}

function filled(phrase: Phrase, seats: Exchange): Phrase {
  return phrase.map((part) => (typeof part === "number" ? (seats[part] ?? part) : part));
}
