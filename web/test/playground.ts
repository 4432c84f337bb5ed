// What the tests do on the playground, as a user would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Page } from "playwright-core";
import { visit } from "./browser";

export const FROM_DISK = pathToFileURL("dist/index.html").href;

/** Waits for the run to end, and tells how it did. */
export function ending(page: Page): Promise<string | null> {
  return page.locator("#status[data-state]:not([data-state=running])").getAttribute("data-state");
}

/** A first visit that goes to the dice. */
export async function scripting(t: TestContext, options?: BrowserContextOptions, url = FROM_DISK): Promise<Page> {
  const page = await visit(t, url, options);
  await page.click("#start-dice");
  assert.equal(await ending(page), "done");
  return page;
}

export async function type(page: Page, source: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(source);
}

export async function run(page: Page, source: string): Promise<string | null> {
  await type(page, source);
  await page.keyboard.press("ControlOrMeta+Enter");
  return ending(page);
}

export async function open(page: Page, path: string): Promise<void> {
  const before = await page.title();
  await page.locator("#file").setInputFiles(path);
  await page.waitForFunction((title) => document.title !== title, before);
}

export async function command(page: Page, id: string): Promise<void> {
  await page.click("#show-menu");
  await page.click(id);
}

export async function chooseLang(page: Page, lang: string): Promise<void> {
  await page.click("#show-menu");
  await page.selectOption("#lang", lang);
  await page.keyboard.press("Escape");
}

/** The name and the text of the file that a command of the menu saves. */
export async function downloaded(page: Page, id: string): Promise<[string, string]> {
  const [download] = await Promise.all([page.waitForEvent("download"), command(page, id)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

export async function draftNames(page: Page): Promise<string[]> {
  await page.click("#go-home");
  return page.locator("#drafts .entry span").allInnerTexts();
}

export async function openDraft(page: Page, name: string): Promise<void> {
  await page.click("#go-home");
  await page.locator("#drafts").getByText(name, { exact: true }).click();
}

/** The whole text, of which the editor shows only a part. */
export const savedText = async (page: Page): Promise<string> => (await downloaded(page, "#save"))[1];
export const results = (page: Page): Promise<string[]> => page.locator("#answers .result").allInnerTexts();
