// What helps while a scenario is typed: completion, and problems before any run.
import { acceptCompletion, autocompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { type CompletionContext, type CompletionResult, selectedCompletion } from "@codemirror/autocomplete";
import { type EditorView, keymap } from "@codemirror/view";
import { byId, fill } from "./browser";
import type { Desk } from "./desk";
import type { Problem } from "./messages";
import { withCode } from "./problems";
import { Runner } from "./runner";
import { onLang } from "./words";

const PAUSE_MILLISECONDS = 500;

function takeCompletion(view: EditorView): boolean {
  return (!!selectedCompletion(view.state) || moveCompletionSelection(true)(view)) && acceptCompletion(view);
}

export class Assistant {
  private readonly checker: Runner;
  private readonly completer: Runner;
  private timer: number | undefined;

  constructor(
    engine: WebAssembly.Module,
    private readonly desk: Desk,
  ) {
    [this.checker, this.completer] = [new Runner(engine), new Runner(engine)];
    // Nothing is chosen at first, so that Enter still ends the line.
    const override = [(context: CompletionContext) => this.complete(context)];
    desk.editor.extend([
      autocompletion({ override, selectOnOpen: false, icons: false, interactionDelay: 0 }),
      keymap.of([{ key: "Tab", run: takeCompletion }]),
    ]);
    desk.onChange(() => this.checkSoon());
    onLang(() => this.checkSoon());
  }

  /** A run finds all that a check does, and more. */
  showRun(problems: Problem[]): void {
    this.cancel();
    this.desk.editor.mark(problems);
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.checker.stop();
    fill(byId("checked", HTMLElement));
  }

  private checkSoon(): void {
    this.cancel();
    this.timer = window.setTimeout(() => void this.check(), PAUSE_MILLISECONDS);
  }

  private async check(): Promise<void> {
    const { problems, ending } = await this.checker.ask({ kind: "check" }, this.desk.editor.text);
    if (ending !== "done") return;
    this.desk.editor.mark(problems);
    // A phone has no pointer to hold over an underline.
    const first = problems.find(({ isWarning }) => !isWarning);
    fill(byId("checked", HTMLElement), ...withCode([first?.message, first?.hint].filter(Boolean).join("\n")));
  }

  private async complete({ state, pos }: CompletionContext): Promise<CompletionResult | null> {
    const line = state.doc.lineAt(pos);
    if (state.sliceDoc(line.from, pos).includes("#")) return null;
    const task = { kind: "complete", cursor: pos } as const;
    const { answer } = await this.completer.ask<{ from: number; words: string[] }>(task, state.doc.toString());
    if (!answer || answer.words.every((word) => word.length === pos - answer.from)) return null;
    return { from: answer.from, options: answer.words.map((label) => ({ label })) };
  }
}
