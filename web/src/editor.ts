// CodeMirror, highlighted by wolf's own scanner.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { highlight } from "../generated/engine";
import type { Problem } from "./messages";

/** A longer text is left plain, since all of it is scanned at every keystroke. */
const MOST_HIGHLIGHTED = 100_000;

/** Marks a change that the user did not type. */
const replacement = Annotation.define<boolean>();

function colours(doc: Text): DecorationSet {
  if (doc.length > MOST_HIGHLIGHTED) return Decoration.none;
  const tokens = JSON.parse(highlight(doc.toString())) as [number, number, string][];
  return Decoration.set(tokens.map(([from, to, name]) => Decoration.mark({ class: name }).range(from, to)));
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, doc: string, onTyping: () => void, onRun: () => void) {
    const run = (): boolean => {
      onRun();
      return true;
    };
    const extensions = [
      keymap.of([{ key: "Mod-Enter", run }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      highlightSpecialChars(),
      bracketMatching(),
      closeBrackets(),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "data-label": "scenario" }),
      EditorView.decorations.compute(["doc"], (state) => colours(state.doc)),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(replacement))) onTyping();
      }),
    ];
    this.view = new EditorView({ parent, doc, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces the whole text, as one step that can be undone. */
  replace(insert: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: [replacement.of(true), isolateHistory.of("full")],
    });
  }

  /** Underlines the problems that have a place. */
  mark(problems: Problem[]): void {
    const marks = problems.flatMap(({ from, to, message, hint, isWarning }): Diagnostic[] => {
      if (from === undefined || to === undefined) return [];
      const severity = isWarning ? "warning" : "error";
      return [{ from, to, severity, message: hint ? `${message}\n${hint}` : message }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  select(from: number, to: number): void {
    const { length } = this.view.state.doc;
    const selection = { anchor: Math.min(from, length), head: Math.min(to, length) };
    this.view.dispatch({ selection, scrollIntoView: true });
    this.view.focus();
  }
}
