// The lines that are no events: suppositions as chips, and assumptions as sliders.
import { button, byId, fill, make } from "../browser";
import { say } from "../words";
import { applied, difference, type Edit, removal } from "./edits";
import { isSetting, type Move, type Position, type Premise } from "./state";

type Editing = (source: string, edit: Edit) => void;

export function showPremises(position: Position, play: (move: Move) => void, edit: Editing): void {
  const rows = position.state.premises.map((premise, index) => {
    const remove = (): void => edit(position.source, removal(position, premise));
    const words = premise.slider ? slider(position, premise, `slider-${index}`, edit) : make("span", {}, premise.text);
    const row = make("div", { className: "premise" }, words, button("×", remove, { ariaLabel: say("remove", premise.text) }));
    return { row, ...premise };
  });
  const offers = position.moves.filter(isSetting);
  fill(byId("suppositions", HTMLElement), ...rows.filter((one) => one.isSupposition).map(({ row }) => row));
  fill(byId("assumptions", HTMLElement), ...rows.filter((one) => !one.isSupposition).map(({ row }) => row));
  fill(byId("offers", HTMLElement), ...offers.map((move) => button(move.line, () => play(move))));
}

/** It stops short of 0% and 100%, which may leave no deal at all. */
function slider({ source }: Position, { from, to, slider }: Premise, id: string, edit: Editing): HTMLElement {
  const value = String(Math.round(100 * (slider?.chance.size ?? 0)));
  const input = make("input", { id, type: "range", min: "1", max: "99", value });
  const output = make("b", { ariaHidden: "true" }, slider?.chance.decimal);
  input.oninput = () => fill(output, `${input.value}%`);
  // Arrow keys may move it again before the board is redrawn.
  let written = source;
  input.onchange = () => {
    const next = applied(source, { from, to, insert: `${slider?.stem ?? ""} ${input.value}%` });
    edit(written, difference(written, next));
    written = next;
  };
  return make("label", {}, make("span", {}, slider?.stem), output, input);
}
