// Starts the page. It keeps an engine of its own for quick jobs, such as highlighting.
import init from "../generated/engine";
import { Assistant } from "./assistant";
import { Board } from "./board/board";
import { Setup } from "./board/setup";
import { byId, compileEmbedded, onClick } from "./browser";
import { Desk } from "./desk";
import { offerFiles } from "./files";
import { offerHome } from "./home";
import { copyLink, followLink } from "./links";
import { offerManual } from "./manual";
import { offerNavigation, showDraft } from "./navigation";
import { notify } from "./notice";
import { Runs } from "./runs";
import { lastScreen, showScreen } from "./screens";
import { lasting } from "./storage";
import { isLang, setLang } from "./words";

async function start(): Promise<void> {
  const engine = await compileEmbedded(byId("engine", HTMLScriptElement));
  await init({ module_or_path: engine });
  const desk = new Desk();
  new Runs(engine, desk, new Assistant(engine, desk));
  new Board(engine, desk);
  new Setup(engine, desk);
  for (const offer of [offerNavigation, offerHome, offerFiles, offerManual]) offer(desk);
  onClick({ link: () => void copyLink(desk) });
  addEventListener("hashchange", () => followLink(desk));

  if (followLink(desk)) return;
  const screen = desk.isFirstVisit ? "home" : lastScreen();
  if (screen) showScreen(screen);
  else showDraft(desk);
}

const chosen = lasting.get("lang");
setLang(isLang(chosen) ? chosen : navigator.language.startsWith("ja") ? "ja" : "en");
start().catch((error: unknown) => {
  console.error(error);
  notify("unsupported");
});
