// The first screen: the board, the dice, the drafts and the examples.
import { examples } from "../generated/engine";
import { button, byId, fill, make, onClick } from "./browser";
import type { Desk } from "./desk";
import { deleteDraft, type Draft, storeDraft, storedDrafts } from "./drafts";
import { showDraft } from "./navigation";
import { notify } from "./notice";
import { onScreen, showScreen } from "./screens";
import { currentLang, onLang, say, worded } from "./words";
import { EXAMPLE_TITLES } from "./words/examples";

interface Example {
  name: string;
  title: string;
  source: string;
}

export function offerHome(desk: Desk): void {
  onClick({
    "start-game": () => showScreen("setup"),
    "start-dice": () => {
      desk.openText(say("unnamed"), say("starter"));
      showScreen("script");
    },
    "start-example": () => byId("examples", HTMLElement).querySelector("button")?.focus(),
  });
  const list = (): void => {
    listDrafts(desk);
    listExamples(desk);
  };
  onScreen(list);
  onLang(list);
  addEventListener("storage", () => listDrafts(desk));
}

function entry(id: string, title: string, remark: string, open: () => void): HTMLElement {
  const link = button(make("span", {}, title), open, { id, className: "entry" });
  link.append(make("small", {}, remark));
  return link;
}

function listExamples(desk: Desk): void {
  const rows = (JSON.parse(examples()) as Example[]).map(({ name, title, source }) => {
    const open = (): void => {
      desk.openText(name, source);
      showScreen(name.startsWith("log-") ? "board" : "script");
    };
    return make("li", {}, entry(`example-${name}`, EXAMPLE_TITLES[currentLang()][name] ?? title, name, open));
  });
  fill(byId("examples", HTMLElement), ...rows);
}

function listDrafts(desk: Desk): void {
  const rows = storedDrafts().map((draft) => {
    const open = (): void => {
      desk.open(draft);
      showDraft(desk);
    };
    const edited = new Date(draft.edited).toLocaleString(currentLang(), { dateStyle: "medium", timeStyle: "short" });
    const remove = button("×", () => discard(desk, draft), { ariaLabel: say("delete", draft.name) });
    return make("li", {}, entry(`draft-${draft.id}`, draft.name, edited, open), remove);
  });
  byId("own", HTMLElement).hidden = rows.length === 0;
  fill(byId("drafts", HTMLElement), ...rows);
}

function discard(desk: Desk, draft: Draft): void {
  deleteDraft(draft.id);
  listDrafts(desk);
  const restore = button("", () => {
    storeDraft(draft);
    notify();
    listDrafts(desk);
  });
  notify("deleted", draft.name, worded(restore, "restore"));
  restore.focus();
}
