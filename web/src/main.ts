// Starts the page. It keeps an engine of its own for quick jobs, such as highlighting.
import init from "../generated/engine";
import { byId, compileEmbedded, stored } from "./browser";
import { notify, Playground, showLang } from "./playground";
import { isLang } from "./words";

async function start(): Promise<void> {
  const engine = await compileEmbedded(byId("engine", HTMLScriptElement));
  await init({ module_or_path: engine });
  new Playground(engine);
}

const chosen = stored("lang");
showLang(isLang(chosen) ? chosen : navigator.language.startsWith("ja") ? "ja" : "en");
start().catch((error: unknown) => {
  console.error(error);
  notify("unsupported");
});
