// Says the page's own words in the chosen language.
import { ANALYSIS_WORDS } from "./analysis";
import { BOARD_WORDS } from "./board";
import { PAGE_WORDS } from "./page";

export type Lang = "en" | "ja";

const WORDS = { ...PAGE_WORDS, ...BOARD_WORDS, ...ANALYSIS_WORDS };
const listeners: (() => void)[] = [];

export type Word = keyof typeof WORDS;

export function isLang(tag: string | null): tag is Lang {
  return tag === "en" || tag === "ja";
}

export function currentLang(): Lang {
  return document.documentElement.lang === "ja" ? "ja" : "en";
}

export function sayIn(lang: Lang, word: Word, detail = ""): string {
  return WORDS[word][lang === "ja" ? 1 : 0].replace("{}", () => detail);
}

export function say(word: Word, detail = ""): string {
  return sayIn(currentLang(), word, detail);
}

/** Makes an element say a word, now and after any change of language. */
export function worded<Kind extends HTMLElement>(element: Kind, word: Word, detail = ""): Kind {
  Object.assign(element.dataset, { word, detail });
  element.textContent = say(word, detail);
  return element;
}

export function onLang(listener: () => void): void {
  listeners.push(listener);
}

/** `first` is done in the new language, before any listener hears of it. */
export function setLang(lang: Lang, first?: () => void): void {
  document.documentElement.lang = lang;
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]")) {
    element.textContent = say(element.dataset.word as Word, element.dataset.detail);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = element.title = say(element.dataset.label as Word);
  }
  first?.();
  for (const listener of listeners) listener();
}
