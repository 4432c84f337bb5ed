// CodeMirror, highlighted by wolf's own scanner. Its text and its history are those of the board too.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { bracketMatching, type IndentContext, indentOnInput, indentService } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension, StateEffect, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type ViewUpdate } from "@codemirror/view";
import { highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { highlight } from "../generated/engine";
import { byId, make, onClick } from "./browser";
import type { Problem } from "./messages";
import { withCode } from "./problems";

/** A longer text is left plain, since all of it is scanned at every keystroke. */
const MOST_HIGHLIGHTED = 100_000;

function colours(doc: Text): DecorationSet {
  if (doc.length > MOST_HIGHLIGHTED) return Decoration.none;
  const tokens = JSON.parse(highlight(doc.toString())) as [number, number, string][];
  return Decoration.set(tokens.map(([from, to, name]) => Decoration.mark({ class: name }).range(from, to)));
}

/** That of the line above, a step deeper after an opening bracket, and a step back before a closing one. */
function indentation(context: IndentContext, at: number): number {
  const above = context.state.sliceDoc(0, at).trimEnd();
  const line = above.slice(above.lastIndexOf("\n") + 1);
  const opens = /^[^#]*[{[(｛（]\s*(#.*)?$/.test(line);
  const closes = /^\s*[}\])｝）]/.test(context.textAfterPos(at));
  return Math.max(0, context.countColumn(line, line.search(/\S|$/)) + context.unit * (Number(opens) - Number(closes)));
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension[];

  constructor(parent: HTMLElement, onEdit: (isTyped: boolean) => void) {
    const updated = ({ docChanged, transactions }: ViewUpdate): void => {
      this.showHistory();
      if (docChanged) onEdit(transactions.some((edit) => edit.isUserEvent("input") || edit.isUserEvent("delete")));
    };
    this.extensions = [
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history({ minDepth: 1000 }),
      lineNumbers(),
      highlightSpecialChars(),
      bracketMatching(),
      indentService.of(indentation),
      indentOnInput(),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, indentOnInput: /^\s*[}\])｝）]$/ }]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-labelledby": "tab-script" }),
      EditorView.decorations.compute(["doc"], (state) => colours(state.doc)),
      EditorView.updateListener.of(updated),
    ];
    this.view = new EditorView({ parent });
    onClick({ undo: () => undo(this.view), redo: () => redo(this.view) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  extend(extension: Extension): void {
    this.extensions.push(extension);
    this.view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }

  /** Starts on another text, with no history: undoing must never turn one draft into another. */
  load(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.showHistory();
  }

  /** One step that can be undone. */
  edit(changes: ChangeSpec & { from: number }): void {
    const effects = EditorView.scrollIntoView(changes.from);
    const isBeside = this.view.scrollDOM.scrollHeight > this.view.scrollDOM.clientHeight;
    this.view.dispatch({ changes, annotations: isolateHistory.of("full"), effects: isBeside ? effects : [] });
  }

  /** Underlines every place of each problem. */
  mark(problems: Problem[]): void {
    const marks = problems.flatMap(({ places, message, hint, isWarning }) =>
      places.map(({ from, to, label }): Diagnostic => {
        const words = [message, label, hint].filter(Boolean).join("\n");
        const renderMessage = (): Node => make("span", { className: "problem-words" }, ...withCode(words));
        return { from, to, severity: isWarning ? "warning" : "error", message: words, renderMessage };
      }),
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  select(from: number, to: number): void {
    const { length } = this.view.state.doc;
    const selection = { anchor: Math.min(from, length), head: Math.min(to, length) };
    this.view.dispatch({ selection, scrollIntoView: true });
    this.view.focus();
  }

  private showHistory(): void {
    byId("undo", HTMLButtonElement).disabled = undoDepth(this.view.state) === 0;
    byId("redo", HTMLButtonElement).disabled = redoDepth(this.view.state) === 0;
  }
}
