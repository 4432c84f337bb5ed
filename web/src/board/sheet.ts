// What opens at a tap on a seat: all that he can do next, and his chance of each role.
import { button, byId, type Child, dialog, fill, make } from "../browser";
import { Runner } from "../runner";
import { say, type Word } from "../words";
import { mark } from "./marks";
import { type Move, type Position, type State, titleOf } from "./state";

const FATES = ["lynched", "died", "dragged", "followed", "shot"] as const;

export class Sheet {
  private readonly element = dialog("sheet");
  private readonly body = byId("sheet-body", HTMLElement);
  private readonly runner: Runner;
  private seat = 0;
  /** After a claim, the sheet stays open only if he has something to report. */
  private hasJustClaimed = false;

  constructor(
    engine: WebAssembly.Module,
    private readonly play: (position: Position, move: Move) => void,
  ) {
    this.runner = new Runner(engine);
    this.element.addEventListener("close", () => {
      // The tile that opened it may have been drawn anew since.
      if (!this.element.open) document.getElementById(`seat-${this.seat}`)?.focus({ preventScroll: true });
    });
  }

  /** Without a position, it waits for `update`. */
  open(seat: number, position: Position | undefined): void {
    [this.seat, this.hasJustClaimed] = [seat, false];
    fill(byId("sheet-title", HTMLElement), document.querySelector(`#seat-${seat} b`)?.textContent);
    fill(this.body, make("p", {}, say("running")));
    this.element.ariaBusy = "true";
    this.element.showModal();
    if (position) this.update(position);
  }

  close(): void {
    this.element.close();
  }

  update(position: Position): void {
    if (this.element.open) void this.show(position, this.seat);
  }

  private async show(position: Position, seat: number): Promise<void> {
    const { answer: moves = [], ending } = await this.runner.ask<Move[]>({ kind: "moves", seat }, position.source);
    if (ending === "stopped" || seat !== this.seat) return;
    const choose = (move: Move): void => {
      this.hasJustClaimed = move.kind === "claim";
      if (this.hasJustClaimed) this.element.ariaBusy = "true";
      else this.close();
      this.play(position, move);
    };
    const parts = new Parts(position.state, moves, choose);
    const reports = parts.reports();
    if (this.hasJustClaimed && !reports.some(Boolean)) {
      this.close();
      return;
    }
    const hint = make("p", { className: "hint" }, say("missing"));
    const hadFocus = this.body.contains(document.activeElement);
    fill(this.body, ...reports, parts.fates(), ...parts.talk(seat), parts.roles(seat), hint);
    if (hadFocus) this.body.querySelector("button")?.focus();
    this.element.ariaBusy = "false";
  }
}

class Parts {
  constructor(
    private readonly state: State,
    private readonly moves: Move[],
    private readonly choose: (move: Move) => void,
  ) {}

  fates(): Child {
    const buttons = FATES.flatMap((fate) =>
      this.buttons(fate, ({ target }) => say(fate === "shot" ? "shotBy" : fate, titleOf(this.state, target))),
    );
    return buttons.length > 0 && make("div", { className: "choices fates" }, ...buttons);
  }

  reports(): Child[] {
    const target = (move: Move): string => titleOf(this.state, move.target);
    const result = (kind: "human" | "wolf") => (move: Move) => make("span", {}, mark(kind), target(move));
    return [
      group("findsHuman", this.buttons("human", result("human"))),
      group("findsWolf", this.buttons("wolf", result("wolf"))),
      ...(["protect", "block", "kill"] as const).map((kind) => group(kind, this.buttons(kind, target))),
      group("finds", this.buttons("nothing", () => say("nothing"))),
    ];
  }

  talk(seat: number): Child[] {
    const role = (move: Move): Child => move.role;
    const claims = [...this.buttons("claim", role), ...this.buttons("retract", () => say("retract"))];
    return [
      this.state.seats[seat]?.claim ? folded("changeClaim", claims) : group("claims", claims),
      group("votesFor", this.buttons("vote", ({ target }) => titleOf(this.state, target))),
      folded("denies", this.buttons("deny", role)),
    ];
  }

  roles(seat: number): Child {
    const rows = this.state.seats[seat]?.chances?.map((chance, index) => {
      const role = this.state.roles[index];
      const move = this.moves.find((one) => one.kind === "is" && one.role === role);
      const suppose = move && chance.whole !== "100%" && this.button(move, say("suppose"));
      if (suppose) suppose.ariaLabel = `${say("suppose")}: ${move.line}`;
      const cells = [make("td", {}, chance.whole), make("td", {}, suppose)];
      const row = make("tr", {}, make("th", { scope: "row" }, role), ...cells);
      row.style.setProperty("--heat", String(chance.size));
      return row;
    });
    return rows && make("section", {}, make("h3", {}, say("roles")), make("table", { className: "roles" }, ...rows));
  }

  private buttons(kind: Move["kind"], label: (move: Move) => Child): HTMLElement[] {
    return this.moves.filter((move) => move.kind === kind).map((move) => this.button(move, label(move)));
  }

  /** Its title is the line that it writes. */
  private button(move: Move, label: Child): HTMLElement {
    return button(label, () => this.choose(move), { title: move.line });
  }
}

function choices(title: Word, buttons: HTMLElement[]): HTMLElement {
  return make("div", { className: "choices", role: "group", ariaLabel: say(title) }, ...buttons);
}

function group(title: Word, buttons: HTMLElement[]): Child {
  return buttons.length > 0 && make("section", {}, make("h3", {}, say(title)), choices(title, buttons));
}

function folded(title: Word, buttons: HTMLElement[]): Child {
  return buttons.length > 0 && make("details", {}, make("summary", {}, say(title)), choices(title, buttons));
}
