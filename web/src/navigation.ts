// The tabs and the menu.
import { is_log } from "../generated/engine";
import { byId, dialog, onClick } from "./browser";
import type { Desk } from "./desk";
import { notify } from "./notice";
import { showScreen } from "./screens";
import { lasting } from "./storage";
import { currentLang, isLang, onLang, say, setLang } from "./words";

/** A game on the board, and anything else as a script. */
export function showDraft(desk: Desk): void {
  showScreen(is_log(desk.editor.text) ? "board" : "script");
}

export function offerNavigation(desk: Desk): void {
  const menu = dialog("menu");
  onClick({
    "go-home": () => showScreen("home"),
    "tab-board": () => showScreen(is_log(desk.editor.text) ? "board" : "setup"),
    "tab-script": () => showScreen("script"),
    "tab-manual": () => showScreen("manual"),
    "show-menu": () => menu.showModal(),
    "menu-game": () => showScreen("setup"),
    "menu-home": () => showScreen("home"),
    dismiss: () => notify(),
  });

  const lang = byId("lang", HTMLSelectElement);
  lang.value = currentLang();
  onLang(() => (lang.value = currentLang()));
  lang.onchange = () => {
    if (!isLang(lang.value)) return;
    const isUntouched = desk.editor.text === say("starter");
    lasting.set("lang", lang.value);
    setLang(lang.value, () => {
      if (isUntouched) desk.openText(say("unnamed"), say("starter"));
    });
  };
}
