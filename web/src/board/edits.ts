// What each tap does to the text.
import { isSetting, type Move, type Position, type Premise } from "./state";

export interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** What holds for the whole game goes above its events, so that it still holds after a step back. */
export function addition({ source, state }: Position, move: Move): Edit {
  const { line, heading } = move;
  // Remarks that end the text stay above the new line.
  const onlyRemarksFollow = source.slice(state.end).split("\n").every((rest) => /^\s*(#|$)/.test(rest));
  const end = onlyRemarksFollow ? Math.max(state.end, source.trimEnd().length) : state.end;
  const at = isSetting(move) ? state.head : end;
  return { from: at, to: at, insert: heading ? `\n\n${heading}\n${line}` : `\n${line}` };
}

/** With its whole line, if nothing else stands there. */
export function removal({ source }: Position, { from, to }: Premise): Edit {
  const start = source.lastIndexOf("\n", from);
  const isAlone = start >= 0 && !source.slice(start, from).trim() && /^[^\S\n]*(\n|$)/.test(source.slice(to));
  return { from: isAlone ? start : from, to, insert: "" };
}

export function applied(source: string, { from, to, insert }: Edit): string {
  return source.slice(0, from) + insert + source.slice(to);
}

/** The one change that turns a text into another. */
export function difference(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let [from, kept] = [0, 0];
  while (from < shorter && before[from] === after[from]) from++;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}
