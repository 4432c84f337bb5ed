// Which part of the page is shown. The style sheet does the hiding.
import { ofTab } from "./storage";

const SCREENS = ["home", "setup", "board", "script", "manual"] as const;
export type Screen = (typeof SCREENS)[number];

const listeners: (() => void)[] = [];

export function currentScreen(): Screen | undefined {
  return SCREENS.find((screen) => screen === document.body.dataset.screen);
}

/** The screen that this tab showed before a reload. */
export function lastScreen(): Screen | undefined {
  return SCREENS.find((screen) => screen === ofTab.get("screen"));
}

export function onScreen(listener: () => void): void {
  listeners.push(listener);
}

export function showScreen(screen: Screen): void {
  const focused = document.activeElement;
  if (screen !== currentScreen()) scrollTo(0, 0);
  document.body.dataset.screen = screen;
  ofTab.set("screen", screen);
  for (const tab of document.querySelectorAll("#tabs [data-screens]")) {
    tab.ariaCurrent = tab.getAttribute("data-screens")?.includes(screen) ? "page" : null;
  }
  // A keyboard or a screen reader would otherwise be left on something that is no longer there.
  if (focused?.getClientRects().length === 0) document.getElementById(screen)?.focus({ preventScroll: true });
  for (const listener of listeners) listener();
}
