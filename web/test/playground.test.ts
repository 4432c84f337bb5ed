import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Page } from "playwright-core";
import { assertFitsWidth, EVERY_KIND, file, MARKUP, PHONE, visit, wolf } from "./browser";

const FROM_DISK = pathToFileURL("dist/index.html").href;
const ENDLESS = "simulate 100d6 times 100_000_000";

/** Waits for the run to end, and tells how it did. */
function ending(page: Page): Promise<string | null> {
  return page.locator("#status[data-state]:not([data-state=running])").getAttribute("data-state");
}

async function playground(t: TestContext, options?: BrowserContextOptions, url = FROM_DISK): Promise<Page> {
  const page = await visit(t, url, options);
  assert.equal(await ending(page), "done");
  return page;
}

async function type(page: Page, source: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(source);
}

async function run(page: Page, source: string): Promise<string | null> {
  await type(page, source);
  await page.keyboard.press("ControlOrMeta+Enter");
  return ending(page);
}

async function open(page: Page, path: string): Promise<string | null> {
  const before = await editorText(page);
  await page.locator("#file").setInputFiles(path);
  await page.waitForFunction((text) => document.querySelector<HTMLElement>(".cm-content")?.innerText !== text, before);
  return ending(page);
}

async function downloaded(page: Page, button: string): Promise<[string, string]> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

const editorText = (page: Page): Promise<string> => page.locator(".cm-content").innerText();
const results = (page: Page): Promise<string[]> => page.locator(".result").allInnerTexts();
const answers = (page: Page): Promise<string[]> =>
  page.locator(".answer").evaluateAll((all) => all.map((one) => one.outerHTML));

test("it gives the answers and the page that the command line gives", async (t) => {
  const page = await playground(t);
  assert.equal(await open(page, EVERY_KIND), "done");
  const shared = wolf("share", "--lang", "en", EVERY_KIND);
  const sharedPage = await visit(t, pathToFileURL(file("shared.html", shared)).href);
  assert.deepEqual(await answers(page), await answers(sharedPage));
  assert.deepEqual(await downloaded(page, "#page"), ["every-kind.html", shared]);

  await page.selectOption("#format", "markdown");
  await ending(page);
  assert.equal(await page.locator(".plain").textContent(), wolf("--lang", "en", "--format", "markdown", EVERY_KIND));
});

test("every example in the menu runs", async (t) => {
  const page = await playground(t);
  const count = await page.locator("#examples option").count();
  assert.ok(count > 3);
  for (let index = 1; index < count; index++) {
    const [name] = await page.selectOption("#examples", { index });
    assert.equal(await ending(page), "done", name);
    assert.ok(await page.locator(".answer").count(), name);
  }
});

test("code is highlighted, and an error is marked at its place after Japanese text", async (t) => {
  const page = await playground(t);
  assert.equal(await run(page, '"🐺人狼": P(2d6 == 7)\n"村🐺": maen(2d6)'), "failed");
  assert.deepEqual(await page.locator(".cm-content .dice").allInnerTexts(), ["2d6", "2d6"]);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "maen");
  assert.match(await page.locator(".problem .hint").innerText(), /mean/);
  await page.getByRole("button", { name: "line 2" }).click();
  assert.equal(await page.evaluate(() => getSelection()?.toString()), "maen");
});

test("Stop ends a long run and keeps its answers, and the next run works", async (t) => {
  const page = await playground(t);
  await type(page, `6 * 7\n${ENDLESS}`);
  await page.click("#run");
  await page.locator(".result", { hasText: "42" }).waitFor();
  await page.click("#stop");
  assert.equal(await ending(page), "stopped");
  assert.deepEqual(await results(page), ["42"]);
  assert.equal(await run(page, "1 + 1"), "done");
});

test("a worker that overflows its stack gets a plain message, and the next run works", async (t) => {
  const page = await playground(t);
  await page.evaluate(`{
    const Real = Worker;
    const script = URL.createObjectURL(new Blob(["const down = () => 1 + down(); onmessage = down;"]));
    Worker = function () { Worker = Real; return new Real(script); };
  }`);
  assert.equal(await run(page, "1 + 1"), "crashed");
  assert.match(await page.locator(".problem").innerText(), /than the browser allows/);
  assert.equal(await run(page, "2 + 2"), "done");
});

test("a flood of output is cut off", async (t) => {
  assert.equal(await run(await playground(t), "table n in 1..50_000 { n }"), "flooded");
});

test("markup in a scenario and in its errors stays text", async (t) => {
  const page = await playground(t);
  assert.equal(await run(page, `"${MARKUP}": 2d6\nassert "${MARKUP}" == "b"`), "failed");
  assert.equal(await page.locator("#injected, img[src=x]").count(), 0);
  assert.equal(await page.locator(".answer h2").innerText(), MARKUP);
});

test("files open in any encoding and save as they read, and a binary file changes nothing", async (t) => {
  const page = await playground(t, { locale: "ja-JP" });
  const shiftJis = Buffer.from([0x22, 0x90, 0x6c, 0x98, 0x54, 0x22, 0x0d, 0x0a]);
  assert.equal(await open(page, file("old.wolf", shiftJis)), "done");
  assert.deepEqual(await results(page), ["人狼"]);
  const picture = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "latin1");
  await page.locator("#file").setInputFiles(file("picture.png", picture));
  await page.getByText("テキストファイルではありません").waitFor();
  assert.deepEqual(await downloaded(page, "#save"), ["old.wolf", '"人狼"\n']);
});

test("a guessed encoding is named and can be changed, and the draft is still offered", async (t) => {
  const page = await playground(t);
  await type(page, "6 * 7");
  await open(page, file("name.wolf", Buffer.from([0x22, 0xb9, 0xce, 0xbc, 0xf6, 0x22])));
  await page.getByText("This file is not in UTF-8, and was read as").waitFor();
  await page.selectOption("#encoding", "Big5");
  await page.getByText("This file was read as Big5").waitFor();
  await page.selectOption("#encoding", "EUC-KR");
  await page.getByText("This file was read as EUC-KR").waitFor();
  assert.equal(await editorText(page), '"민수"');
  await page.click("#restore");
  assert.equal(await editorText(page), "6 * 7");
});

test("errors are in the page's language, and CSV is saved for Excel", async (t) => {
  const page = await playground(t, { locale: "ja-JP" });
  assert.equal(await run(page, "2 ** 3"), "failed");
  await page.getByText("累乗は").waitFor();
  await run(page, "d2; 1/3");
  const csv = wolf("--lang", "ja", "--format", "csv", "-e", "d2; 1/3");
  assert.deepEqual(await downloaded(page, "#csv"), ["scenario.csv", `\uFEFF${csv}`]);
});

test("a draft survives a reload, a damaged link and an example", async (t) => {
  const page = await playground(t);
  await type(page, "6 * 7");
  await page.goto(`${FROM_DISK}#v1.eNrLSuRSVniya9fz7j1c`);
  await page.reload();
  await page.getByText("This link is damaged").waitFor();
  assert.equal(await editorText(page), "6 * 7");
  await page.selectOption("#examples", { index: 1 });
  await page.click("#restore");
  await page.reload();
  assert.equal(await editorText(page), "6 * 7");
});

test("a link from a static host opens elsewhere, and leaves the draft there alone", async (t) => {
  const server = createServer((_, response) => {
    response.setHeader("content-type", "text/html").end(readFileSync("dist/index.html"));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const host = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const sender = await playground(t, { permissions: ["clipboard-read", "clipboard-write"] }, host);
  await type(sender, '"七": P(2d6 == 7)');
  await sender.click("#link");
  await sender.getByText("The link is copied.").waitFor();
  const link = await sender.evaluate(() => navigator.clipboard.readText());

  const reader = await playground(t, {}, host);
  await type(reader, "6 * 7");
  await reader.goto(link);
  await reader.getByText("This scenario came from a link").waitFor();
  await ending(reader);
  assert.deepEqual(await results(reader), ["1/6 ≈ 16.67%"]);
  await reader.goto(host);
  assert.equal(await editorText(reader), "6 * 7");

  await type(sender, `# ${randomBytes(2000).toString("hex")}`);
  await sender.click("#link");
  await sender.getByText("more than Discord takes").waitFor();
});

test("a stored link of version 1 opens, in its own language", async (t) => {
  const page = await playground(t, {}, `${FROM_DISK}#v1.eNrLSuRSVniya9fz7j1cARpGKWYKtrYK5ppcAHZTCBEz`);
  assert.deepEqual(await results(page), ["1/6 ≈ 16.67%"]);
  assert.equal(await page.locator("#run").innerText(), "実行");
});

test("a Japanese phone gets Japanese, and the switch is remembered", async (t) => {
  const page = await playground(t, { ...PHONE, locale: "ja-JP" });
  assert.match((await results(page)).join(), /村勝率/);
  await assertFitsWidth(page);
  await page.selectOption("#lang", "en");
  await page.reload();
  await ending(page);
  assert.match((await results(page)).join(), /the town wins/);
  await assertFitsWidth(page);
});
