// The draft that this tab has open. Opening another never changes it, and nor does another tab.
import { byId, setFragment } from "./browser";
import { type Draft, migrateDraft, newDraft, newId, parseDraft } from "./drafts";
import { storeDraft, storedDraft, storedDrafts, unusedName } from "./drafts";
import { Editor } from "./editor";
import { notify } from "./notice";
import { ofTab } from "./storage";
import { say } from "./words";

/** How the text came to change. */
export type Change = "opened" | "typed" | "tapped";

export class Desk {
  readonly editor: Editor;
  /** Whether there was no draft to go back to. */
  readonly isFirstVisit: boolean;
  private readonly nameField = byId("name", HTMLInputElement);
  private readonly listeners: ((change: Change) => void)[] = [];
  private current: Draft;
  /** The stored draft as this tab last saw it. An example, a link or a file is stored at its first change. */
  private seen: Draft | undefined;

  constructor() {
    const own = parseDraft(ofTab.get("open"));
    const last = migrateDraft() ?? (own ? (storedDraft(own.id) ?? own) : storedDrafts()[0]);
    this.isFirstVisit = !last;
    this.current = last ?? newDraft(say("unnamed"), say("starter"));
    this.editor = new Editor(byId("editor", HTMLElement), (isTyped) => {
      this.keep({ source: this.editor.text });
      this.tell(isTyped ? "typed" : "tapped");
    });
    this.nameField.onchange = () => this.keep({ name: this.nameField.value.trim() || this.current.name });
    this.load(this.current);
  }

  get draft(): Readonly<Draft> {
    return this.current;
  }

  fileName(ending: string): string {
    return this.current.name.replace(/[\\/]/g, "-") + ending;
  }

  onChange(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  open(draft: Draft): void {
    setFragment("");
    notify();
    this.load(draft);
    this.tell("opened");
  }

  /** Opens a text from elsewhere, or else the stored draft that has the very same text. */
  openText(name: string, source: string): void {
    const same = [this.current, ...storedDrafts()].find((draft) => draft.source === source);
    const fresh = newDraft(name, source);
    this.open(same ?? { ...fresh, name: unusedName(fresh.name) });
  }

  /** Opens a new draft, and stores it at once. */
  start(name: string, source: string, origin?: string): void {
    this.open({ ...newDraft(unusedName(name), source), origin });
    this.keep({});
  }

  /** Goes on in a new draft from the start of this one, which is stored so that there is a way back. */
  branch(length: number): void {
    if (!this.seen) this.keep({});
    const { id, name, source, origin } = this.current;
    this.start(origin ? name : say("variationOf", name), `${source.slice(0, length)}\n`, origin ?? id);
  }

  private load(draft: Draft): void {
    this.editor.load(draft.source);
    this.current = { ...draft, source: this.editor.text };
    this.seen = storedDraft(draft.id);
    this.show();
  }

  private show(): void {
    this.nameField.value = this.current.name;
    document.title = `${this.current.name} · wolf`;
    ofTab.set("open", JSON.stringify(this.current));
  }

  private keep(change: Partial<Draft>): void {
    // A link left in the address bar would come back in place of the draft on a reload.
    setFragment("");
    const stored = storedDraft(this.current.id);
    const isContested = !!stored && (stored.source !== this.seen?.source || stored.name !== this.seen.name);
    this.current = { ...this.current, ...change, edited: Date.now() };
    if (isContested) {
      this.current = { ...this.current, id: newId(), name: unusedName(this.current.name) };
      notify("contested", this.current.name);
    }
    if (!storeDraft(this.current)) notify("unstored");
    this.seen = this.current;
    this.show();
  }

  private tell(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}
