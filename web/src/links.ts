// A scenario in the page's address.
import { decode_link, encode_link } from "../generated/engine";
import { setFragment } from "./browser";
import type { Desk } from "./desk";
import { showDraft } from "./navigation";
import { notify } from "./notice";
import { currentLang, isLang, say, setLang } from "./words";

/** The length of a message on Discord. */
const LONGEST_CHAT_LINK = 2000;

export async function copyLink(desk: Desk): Promise<void> {
  setFragment(encode_link(currentLang(), desk.editor.text));
  try {
    await navigator.clipboard.writeText(location.href);
    const hosted = location.href.length > LONGEST_CHAT_LINK ? "copiedLong" : "copied";
    notify(location.protocol === "file:" ? "copiedLocal" : hosted, String(location.href.length));
  } catch {
    notify("uncopied");
  }
}

/** Opens the scenario that the address holds, and says whether there was one. */
export function followLink(desk: Desk): boolean {
  const fragment = location.hash.slice(1);
  if (!fragment) return false;
  const link = JSON.parse(decode_link(fragment)) as { damage: "broken" | "newer" } | { lang: string; source: string };
  if ("damage" in link) {
    notify(link.damage);
    return false;
  }
  desk.openText(say("linkName"), link.source);
  if (isLang(link.lang) && link.lang !== currentLang()) setLang(link.lang);
  // It stays in the address bar until the first edit, to be bookmarked or passed on.
  setFragment(fragment);
  showDraft(desk);
  return true;
}
