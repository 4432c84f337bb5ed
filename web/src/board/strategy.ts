// A strategy that is clicked through: the way so far, and what can come next.
import { button, type Child, make } from "../browser";
import { say, type Word } from "../words";
import type { Strategy } from "./counsel";
import { grounds, headline, weakness } from "./figures";
import { type Fork, Walk, type Way } from "./walk";

/** More lots than this are folded away behind the button that draws one. */
const MOST_LOTS_SHOWN = 6;

const PROMPTS: Record<Fork["kind"], Word> = {
  orders: "askOrders",
  deaths: "askDeaths",
  roles: "askRoles",
  claims: "askClaims",
  results: "askResults",
  over: "planOver",
  folded: "planFolded",
  givenUp: "planGivenUp",
};

export class StrategyReader {
  private strategy: Strategy | undefined;
  private trail: { fork: Fork; way: Way }[] = [];

  constructor(private readonly redraw: () => void) {}

  draw(strategy: Strategy): Child[] {
    if (strategy !== this.strategy) [this.strategy, this.trail] = [strategy, []];
    const fork = this.trail.at(-1)?.way.next() ?? new Walk(strategy).start();
    return [
      headline(say("planWins"), strategy.floor),
      weakness(strategy.isTooWeak),
      this.trail.length > 0 && make("ol", { className: "trail" }, ...this.trail.map((_, index) => this.taken(index))),
      ...(fork ? this.question(fork) : []),
      grounds(strategy),
    ];
  }

  private taken(index: number): Child {
    const step = this.trail[index];
    if (!step) return null;
    const words = wordsOf(step.fork, step.way);
    const back = button(make("small", {}, hourOf(step.fork)), () => this.goTo(this.trail.slice(0, index)), { title: say("takeBack") });
    back.append(" ", step.fork.kind === "orders" ? make("b", {}, words) : words);
    return make("li", {}, back);
  }

  private question(fork: Fork): Child[] {
    const take = (way: Way | undefined): void => way && this.goTo([...this.trail, { fork, way }]);
    const isDrawn = fork.kind === "orders" && fork.ways.length > 1;
    const buttons = fork.ways.map((way) => {
      const choice = button(isDrawn && make("b", {}, way.odds?.chance), () => take(way));
      choice.append(" ", wordsOf(fork, way));
      return choice;
    });
    const list = make("div", { className: `choices ways ${fork.kind}` }, ...buttons);
    const isLong = isDrawn && buttons.length > MOST_LOTS_SHOWN;
    const title = fork.ways.length > 0 && make("b", {}, hourOf(fork));
    return [
      make("p", { id: "plan-prompt", tabIndex: -1 }, title, " ", say(isDrawn ? "askDraw" : PROMPTS[fork.kind])),
      isDrawn && button(say("draw"), () => take(drawn(fork.ways)), { id: "plan-draw", className: "main" }),
      isLong ? make("details", {}, make("summary", {}, say("allLots", String(buttons.length))), list) : list,
      fork.kind !== "orders" && fork.ways.length > 0 && make("p", { className: "note" }, say("unlisted")),
    ];
  }

  private goTo(trail: StrategyReader["trail"]): void {
    this.trail = trail;
    this.redraw();
    const prompt = document.getElementById("plan-prompt");
    prompt?.focus({ preventScroll: true });
    prompt?.parentElement?.querySelector(".ways")?.scrollIntoView({ block: "nearest" });
  }
}

/** What is heard after a night belongs to the next day. */
function hourOf({ kind, day, isNight }: Fork): string {
  return isNight && kind === "orders" ? say("night", String(day)) : say("dayColumn", String(day + Number(isNight)));
}

function wordsOf({ kind, isBegun }: Fork, { words }: Way): string {
  if (words) return words;
  if (kind === "orders") return say("noOrders");
  if (kind !== "deaths" && kind !== "claims") return say("noneOfThese");
  return say(isBegun ? "nobodyElse" : kind === "deaths" ? "noDeath" : "noClaim");
}

function drawn(ways: Way[]): Way | undefined {
  let lot = Math.random();
  return ways.find(({ odds }) => (lot -= odds?.size ?? 0) < 0) ?? ways.at(-1);
}
