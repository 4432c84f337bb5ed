// Runs the draft, for the page or for a file.
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Assistant } from "./assistant";
import { byId, download, onClick } from "./browser";
import type { Desk } from "./desk";
import type { Report } from "./messages";
import { Results } from "./results";
import { Runner } from "./runner";
import { currentScreen, onScreen, showScreen } from "./screens";
import { lasting } from "./storage";
import { currentLang, onLang, worded } from "./words";

export class Runs {
  private readonly runner: Runner;
  private readonly format = byId("format", HTMLSelectElement);
  /** Whether the answers are to be worked out again when they are next seen. */
  private isStale = true;

  constructor(
    engine: WebAssembly.Module,
    private readonly desk: Desk,
    private readonly assistant: Assistant,
  ) {
    this.runner = new Runner(engine);
    onClick({
      run: () => this.run(),
      stop: () => this.runner.stop(),
      page: () => this.saveAnswers("page", ".html", "text/html"),
      // Without the mark, Excel takes UTF-8 for the system's own encoding.
      csv: () => this.saveAnswers("csv", ".csv", "text/csv", "\uFEFF"),
    });
    const run = (): boolean => {
      this.run();
      return true;
    };
    desk.editor.extend(Prec.high(keymap.of([{ key: "Mod-Enter", run }])));
    this.format.onchange = run;
    desk.onChange((change) => {
      if (change === "opened") this.runner.stop();
      // A draft that is opened is run once its screen is chosen.
      this.isStale ||= change === "opened" || currentScreen() !== "script";
    });
    onLang(() => {
      this.isStale = true;
      this.refresh();
    });
    onScreen(() => this.refresh());
  }

  /** Set while the draft's last run has not come to its end. */
  private get unfinishedKey(): string {
    return `unfinished.${this.desk.draft.id}`;
  }

  /** A run that was stopped, or cut off by a reload, starts again only when it is asked for. */
  private refresh(): void {
    if (!this.isStale || currentScreen() !== "script") return;
    if (!lasting.get(this.unfinishedKey)) {
      this.run();
      return;
    }
    this.runner.stop();
    this.isStale = false;
    Results.clear();
    worded(byId("status", HTMLElement), "notRun").dataset.state = "stopped";
  }

  /** With `save`, the answers go there and not to the page. */
  private run(format = this.format.value, save?: (report: Report) => void): void {
    const [{ editor }, key] = [this.desk, this.unfinishedKey];
    this.runner.stop();
    if (save && this.isStale) Results.clear();
    const wasStale = this.isStale;
    this.isStale = false;
    showScreen("script");
    this.isStale = wasStale && !!save;
    const [name, source] = [this.desk.fileName(".wolf"), editor.text];
    const job = { kind: "run", name, source, lang: currentLang(), format, isSaved: !!save } as const;
    const results = new Results(job, editor);
    lasting.set(key, "yes");
    this.runner.start(job, (report) => {
      save?.(report);
      results.show(report);
      if (report.kind !== "end" || (report.ending !== "done" && report.ending !== "failed")) return;
      lasting.set(key, null);
      // Places mean nothing in a text that has been edited since the run began.
      if (editor.text === source) this.assistant.showRun(results.problems);
    });
  }

  private saveAnswers(format: string, ending: string, type: string, start = ""): void {
    const name = this.desk.fileName(ending);
    let answers = "";
    this.run(format, (report) => {
      if (report.kind === "answer") answers += report.painted;
      if (report.kind === "end" && answers) download(name, start + answers, type);
    });
  }
}
