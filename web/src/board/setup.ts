// The form that starts a game, from a preset or by counting roles.
import { opening, setups } from "../../generated/engine";
import { button, byId, fill, make } from "../browser";
import type { Desk } from "../desk";
import { withCode } from "../problems";
import { Runner } from "../runner";
import { showScreen } from "../screens";
import { currentLang, onLang, say } from "../words";

interface Preset {
  name: string;
  roster: Record<string, number>;
  hasVictim: boolean;
}

interface Setups {
  roles: { word: string; title: string }[];
  presets: Preset[];
}

/** The house rules in which tables most often differ. Any other can be typed into the log. */
const RULES = ["first_white", "no_repeat_guard", "self_guard", "may_pass", "may_skip_bite"] as const;
/** As many as a log may have. */
const MOST_SEATS = 32;

export class Setup {
  private readonly victim = byId("victim", HTMLInputElement);
  private readonly checker: Runner;
  private readonly rules = new Set<string>();
  private readonly names: string[] = [];
  private choices = this.read();
  private preset = this.choices.presets[0];
  private roster = { ...this.preset?.roster };

  constructor(
    engine: WebAssembly.Module,
    private readonly desk: Desk,
  ) {
    this.checker = new Runner(engine);
    this.victim.onchange = () => this.show();
    byId("setup", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      void this.start();
    };
    onLang(() => {
      this.choices = this.read();
      this.show();
    });
    this.show();
  }

  private read(): Setups {
    return JSON.parse(setups(currentLang())) as Setups;
  }

  private static size(roster: Record<string, number>): number {
    return Object.values(roster).reduce((sum, copies) => sum + copies, 0);
  }

  /** A seat that is given no name goes by its number. */
  private get seats(): string[] {
    const length = Setup.size(this.roster) - Number(this.victim.checked);
    return Array.from({ length }, (_, index) => this.names[index]?.trim() || String(index + 1));
  }

  private show(): void {
    fill(byId("presets", HTMLElement), ...this.choices.presets.map((preset, index) => this.presetButton(preset, index)));
    const isUsual = ({ word }: { word: string }): boolean => word in (this.preset?.roster ?? {});
    const { roles } = this.choices;
    fill(byId("roles", HTMLElement), ...roles.filter(isUsual).map((role) => this.counter(role)));
    fill(byId("more-roles", HTMLElement), ...roles.filter((role) => !isUsual(role)).map((role) => this.counter(role)));
    fill(byId("rules", HTMLElement), ...RULES.map((rule) => this.ruleBox(rule)));
    fill(byId("names", HTMLElement), ...this.seats.map((_, index) => this.nameField(index)));
    fill(byId("begin", HTMLElement), say("begin", String(Setup.size(this.roster))));
    fill(byId("setup-problem", HTMLElement));
  }

  private presetButton(preset: Preset, index: number): HTMLElement {
    const choose = (): void => {
      [this.preset, this.roster, this.victim.checked] = [preset, { ...preset.roster }, preset.hasVictim];
      this.show();
    };
    const isChosen = this.choices.roles.every(({ word }) => (this.roster[word] ?? 0) === (preset.roster[word] ?? 0));
    const name = preset.name.replace("スタ", say("standard")).replace("猫", say("withCat"));
    return button(name, choose, { id: `preset-${index}`, ariaPressed: String(isChosen) });
  }

  private counter({ word, title }: Setups["roles"][number]): HTMLElement {
    const copies = this.roster[word] ?? 0;
    const stepper = (by: 1 | -1, name: "fewer" | "more"): HTMLElement => {
      const isPossible = copies + by >= 0 && Setup.size(this.roster) + by <= MOST_SEATS;
      const step = (): void => {
        if (isPossible) this.roster[word] = copies + by;
        this.show();
      };
      const properties = { id: `${name}-${word}`, ariaLabel: say(name, title), ariaDisabled: String(!isPossible) };
      return button(by > 0 ? "+" : "−", step, properties);
    };
    const parts = [make("span", {}, title), stepper(-1, "fewer"), make("b", {}, String(copies)), stepper(1, "more")];
    return make("div", { className: "counter", role: "group", ariaLabel: `${title}: ${copies}` }, ...parts);
  }

  private ruleBox(rule: (typeof RULES)[number]): HTMLElement {
    const box = make("input", { type: "checkbox", id: `rule-${rule}`, checked: this.rules.has(rule) });
    box.onchange = () => (box.checked ? this.rules.add(rule) : this.rules.delete(rule));
    return make("label", { className: "switch" }, box, say(rule));
  }

  private nameField(index: number): HTMLElement {
    const number = String(index + 1);
    const field = make("input", { placeholder: number, ariaLabel: say("seatName", number), autocomplete: "off" });
    field.value = this.names[index] ?? "";
    field.oninput = () => (this.names[index] = field.value);
    // On a phone's keyboard, Enter means the next name.
    field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing || !(field.nextElementSibling instanceof HTMLElement)) return;
      event.preventDefault();
      field.nextElementSibling.focus();
    };
    return field;
  }

  private async start(): Promise<void> {
    const words = this.choices.roles.map(({ word }) => word);
    const copies = Uint32Array.from(words, (word) => this.roster[word] ?? 0);
    const source = opening(words, copies, this.seats, [...this.rules], this.victim.checked, currentLang());
    const { problems, ending } = await this.checker.ask({ kind: "state" }, source);
    if (ending === "stopped") return;
    if (problems[0]) {
      fill(byId("setup-problem", HTMLElement), ...withCode(problems[0].message));
      return;
    }
    const today = new Date().toLocaleDateString(currentLang(), { month: "short", day: "numeric" });
    this.desk.start(say("gameName", today), source);
    showScreen("board");
  }
}
