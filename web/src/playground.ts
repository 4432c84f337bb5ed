// What the page's controls do.
import { decode_file, decode_link, encode_link, examples } from "../generated/engine";
import { byId, download, setFragment, store, stored } from "./browser";
import { Editor } from "./editor";
import type { Report } from "./messages";
import { Results } from "./results";
import { Runner } from "./runner";
import { currentLang, isLang, type Lang, say, setLang, setWord, type Word } from "./words";

/** Twice wolf's limit on a source, as a file may be in UTF-16. */
const MOST_FILE_BYTES = 8_000_000;
/** The length of a message on Discord. */
const LONGEST_CHAT_LINK = 2000;
const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "ISO-2022-JP", "GBK", "Big5", "EUC-KR", "windows-1252", "UTF-16LE"];
const UNNAMED = "scenario.wolf";

interface Scenario {
  name: string;
  source: string;
}

export function showLang(lang: Lang): void {
  byId("lang", HTMLSelectElement).value = lang;
  setLang(lang);
}

/** Shows a line under the tools, or none. With `restore`, it offers a way back to the draft. */
export function notify(word?: Word, detail = "", restore?: () => void): void {
  byId("notice", HTMLElement).hidden = !word;
  byId("encoding", HTMLSelectElement).hidden = true;
  if (word) setWord(byId("notice-text", HTMLElement), word, detail);
  Object.assign(byId("restore", HTMLButtonElement), { hidden: !restore, onclick: restore ?? null });
}

export class Playground {
  private readonly editor: Editor;
  private readonly runner: Runner;
  private readonly format = byId("format", HTMLSelectElement);
  private name = stored("name") ?? UNNAMED;

  constructor(engine: WebAssembly.Module) {
    this.runner = new Runner(engine);
    const typed = (): void => this.keepDraft();
    this.editor = new Editor(byId("editor", HTMLElement), stored("draft") ?? say("starter"), typed, () => this.run());
    this.wireButtons();
    this.wireMenus();
    showLang(currentLang());
    addEventListener("hashchange", () => this.followLink());
    if (!this.followLink()) this.run();
  }

  private wireButtons(): void {
    const file = byId("file", HTMLInputElement);
    const actions: Record<string, () => void> = {
      run: () => this.run(),
      stop: () => this.runner.stop(),
      open: () => file.click(),
      save: () => download(this.name, this.editor.text, "application/octet-stream"),
      page: () => this.saveAnswers("page", ".html", "text/html"),
      // Without the mark, Excel takes UTF-8 for the system's own encoding.
      csv: () => this.saveAnswers("csv", ".csv", "text/csv", "\uFEFF"),
      link: () => void this.copyLink(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = action;
    byId("run", HTMLButtonElement).disabled = false;
    file.onchange = () => {
      if (file.files?.[0]) void this.open(file.files[0]);
      file.value = "";
    };
  }

  private wireMenus(): void {
    const menu = byId("examples", HTMLSelectElement);
    const all = JSON.parse(examples()) as (Scenario & { title: string })[];
    menu.append(...all.map(({ name, title }) => new Option(`${name}: ${title}`, name)));
    menu.onchange = () => {
      const example = all.find(({ name }) => name === menu.value);
      if (example) this.replaceDraft({ name: `${example.name}.wolf`, source: example.source });
      menu.value = "";
    };

    byId("encoding", HTMLSelectElement).append(...ENCODINGS.map((name) => new Option(name)));

    const lang = byId("lang", HTMLSelectElement);
    lang.onchange = () => {
      if (!isLang(lang.value)) return;
      const isUntouched = this.editor.text === say("starter");
      store("lang", lang.value);
      setLang(lang.value);
      if (isUntouched) this.editor.replace(say("starter"));
      this.run();
    };
    this.format.onchange = () => this.run();
  }

  /** With `save`, the answers go there and not to the page. */
  private run(format = this.format.value, save?: (report: Report) => void): void {
    this.runner.stop();
    const job = { name: this.name, source: this.editor.text, lang: currentLang(), format, isSaved: !!save };
    const results = new Results(job, this.editor);
    this.runner.start(job, (report) => {
      save?.(report);
      if (!save || report.kind !== "answer") results.show(report);
    });
  }

  private saveAnswers(format: string, ending: string, type: string, start = ""): void {
    const name = this.name.replace(/(\.wolf)?$/, ending);
    let answers = "";
    this.run(format, (report) => {
      if (report.kind === "answer") answers += report.painted;
      if (report.kind === "end" && answers) download(name, start + answers, type);
    });
  }

  private show({ name, source }: Scenario): void {
    this.name = name;
    this.editor.replace(source);
    this.run();
  }

  private keepDraft(): void {
    // A link left in the address bar would come back in place of the draft on a reload.
    setFragment("");
    notify(store("draft", this.editor.text) && store("name", this.name) ? undefined : "unstored");
  }

  /** What brings a draft back, unless there is none or the editor shows it. */
  private wayBack(draft: Scenario | undefined): (() => void) | undefined {
    if (!draft || draft.source === this.editor.text) return undefined;
    return () => {
      this.show(draft);
      this.keepDraft();
    };
  }

  /** Tells the user that the editor no longer shows the draft, if there is one, and offers it back. */
  private offerDraft(word: Word, draft: Scenario | undefined): void {
    const restore = this.wayBack(draft);
    if (restore) notify(word, "", restore);
  }

  private replaceDraft(scenario: Scenario, draft = storedDraft()): void {
    this.show(scenario);
    this.keepDraft();
    this.offerDraft("replaced", draft);
  }

  /** Where the encoding is in doubt, a menu reads the file again in another. `draft` is from before the first reading. */
  private async open(file: File, encoding = "", draft = storedDraft()): Promise<void> {
    let isInDoubt = encoding !== "";
    try {
      if (file.size > MOST_FILE_BYTES) throw new Error(say("tooLarge"));
      const decoded = decode_file(new Uint8Array(await file.arrayBuffer()), encoding, currentLang());
      const { source, guessed } = JSON.parse(decoded) as { source: string; guessed: string | null };
      isInDoubt ||= guessed !== null;
      this.replaceDraft({ name: file.name, source }, draft);
      if (isInDoubt) notify(guessed ? "guessed" : "chosen", guessed ?? encoding, this.wayBack(draft));
    } catch (error) {
      notify("unreadable", error instanceof Error ? error.message : String(error), this.wayBack(draft));
      isInDoubt = true;
    }
    const menu = byId("encoding", HTMLSelectElement);
    Object.assign(menu, { hidden: !isInDoubt, value: "", onchange: () => void this.open(file, menu.value, draft) });
  }

  private async copyLink(): Promise<void> {
    setFragment(encode_link(currentLang(), this.editor.text));
    try {
      await navigator.clipboard.writeText(location.href);
      const hosted = location.href.length > LONGEST_CHAT_LINK ? "copiedLong" : "copied";
      notify(location.protocol === "file:" ? "copiedLocal" : hosted, String(location.href.length));
    } catch {
      notify("uncopied");
    }
  }

  /** Whether the address holds a scenario. It is shown, but the draft stays stored. */
  private followLink(): boolean {
    if (!location.hash) return false;
    const link = JSON.parse(decode_link(location.hash.slice(1))) as
      | { damage: "broken" | "newer" }
      | { lang: string; source: string };
    if ("damage" in link) {
      notify(link.damage);
      return false;
    }
    if (isLang(link.lang)) showLang(link.lang);
    this.show({ name: UNNAMED, source: link.source });
    notify();
    this.offerDraft("linked", storedDraft());
    return true;
  }
}

function storedDraft(): Scenario | undefined {
  const source = stored("draft");
  return source ? { name: stored("name") ?? UNNAMED, source } : undefined;
}
