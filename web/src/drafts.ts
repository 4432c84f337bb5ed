// The stored drafts. Each has a key of its own, so that tabs on different drafts never write to the same place.
import { lasting } from "./storage";

export interface Draft {
  id: string;
  name: string;
  source: string;
  /** When it was last changed, in milliseconds since 1970. */
  edited: number;
  /** For a variation, the id of the real game. */
  origin?: string | undefined;
}

const KEY = "drafts.";

/** Those that the browser would not take. They last as long as the page. */
const unstored = new Map<string, Draft>();

addEventListener("beforeunload", (event) => {
  if (unstored.size > 0) event.preventDefault();
});

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

export function newDraft(name: string, source: string): Draft {
  return { id: newId(), name: name.replace(/\.wolf$/i, ""), source, edited: Date.now() };
}

export function parseDraft(json: string | null): Draft | undefined {
  try {
    const { id, name, source, edited, origin } = JSON.parse(json ?? "{}") as Partial<Draft>;
    if (typeof id !== "string" || typeof name !== "string" || typeof source !== "string") return undefined;
    return { id, name, source, edited: edited ?? 0, origin };
  } catch {
    return undefined;
  }
}

export function storedDraft(id: string): Draft | undefined {
  return unstored.get(id) ?? parseDraft(lasting.get(KEY + id));
}

/** The latest first. */
export function storedDrafts(): Draft[] {
  const ids = new Set([...lasting.keysAfter(KEY), ...unstored.keys()]);
  const drafts = [...ids].flatMap((id) => storedDraft(id) ?? []);
  return drafts.sort((first, second) => second.edited - first.edited);
}

/** Whether the browser kept it. */
export function storeDraft(draft: Draft): boolean {
  const isKept = lasting.set(KEY + draft.id, JSON.stringify(draft));
  if (isKept) unstored.delete(draft.id);
  else unstored.set(draft.id, draft);
  return isKept;
}

export function deleteDraft(id: string): void {
  unstored.delete(id);
  lasting.set(KEY + id, null);
}

/** The name, with a number after it if a stored draft has it already. */
export function unusedName(name: string): string {
  const taken = new Set(storedDrafts().map((draft) => draft.name));
  let unused = name;
  for (let number = 2; taken.has(unused); number++) unused = `${name} ${number}`;
  return unused;
}

/** Moves the first release's one draft into the list. Its keys go only once the copy is kept. */
export function migrateDraft(): Draft | undefined {
  const source = lasting.get("draft");
  if (source === null) return undefined;
  const draft = newDraft(lasting.get("name") ?? "scenario", source);
  if (storeDraft(draft)) for (const key of ["draft", "name"]) lasting.set(key, null);
  return draft;
}
