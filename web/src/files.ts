// Opens and saves a scenario's file.
import { decode_file } from "../generated/engine";
import { byId, download, make, onClick } from "./browser";
import type { Desk } from "./desk";
import { showDraft } from "./navigation";
import { notify } from "./notice";
import { currentLang, say, worded } from "./words";

/** Twice wolf's limit on a source, as a file may be in UTF-16. */
const MOST_FILE_BYTES = 8_000_000;
const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "ISO-2022-JP", "GBK", "Big5", "EUC-KR", "windows-1252", "UTF-16LE"];

export function offerFiles(desk: Desk): void {
  const chooser = byId("file", HTMLInputElement);
  onClick({
    open: () => chooser.click(),
    save: () => download(desk.fileName(".wolf"), desk.editor.text, "application/octet-stream"),
  });
  chooser.onchange = () => {
    if (chooser.files?.[0]) void open(desk, chooser.files[0]);
    chooser.value = "";
  };
}

/** Where the encoding is in doubt, a menu reads the file again in another. */
async function open(desk: Desk, file: File, encoding = ""): Promise<void> {
  const options = [worded(new Option("", ""), "encoding"), ...ENCODINGS.map((name) => new Option(name))];
  const menu = make("select", { id: "encoding", ariaLabel: say("encoding") }, ...options);
  menu.onchange = () => void open(desk, file, menu.value);
  if (file.size > MOST_FILE_BYTES) {
    notify("unreadable", say("tooLarge"));
    return;
  }
  try {
    const decoded = decode_file(new Uint8Array(await file.arrayBuffer()), encoding, currentLang());
    const { source, guessed } = JSON.parse(decoded) as { source: string; guessed: string | null };
    desk.openText(file.name, source);
    showDraft(desk);
    if (guessed ?? encoding) notify(guessed ? "guessed" : "chosen", guessed ?? encoding, menu);
  } catch (error) {
    notify("unreadable", error instanceof Error ? error.message : String(error), menu);
  }
}
