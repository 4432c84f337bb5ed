// Small services of the browser.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no fitting element #${id}`);
  return element;
}

export function append(parent: HTMLElement, tag: string, className = "", text = ""): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

type Key = "draft" | "name" | "lang";

/** Null too where storage is barred, as in some private windows. */
export function stored(key: Key): string | null {
  try {
    return localStorage.getItem(`wolf.${key}`);
  } catch {
    return null;
  }
}

/** Whether the browser kept it. */
export function store(key: Key, value: string): boolean {
  try {
    localStorage.setItem(`wolf.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Puts a fragment in the address bar, or takes it away, without a step in the history. */
export function setFragment(fragment: string): void {
  const address = new URL(location.href);
  address.hash = fragment;
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** Compiles the WebAssembly that the page holds as gzip in Base64. */
export async function compileEmbedded(holder: HTMLElement): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(holder.textContent), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
