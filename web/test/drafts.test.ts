import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { file, MARKUP, visit } from "./browser";
import { command, downloaded, draftNames, ending, FROM_DISK, open, openDraft, results } from "./playground";
import { savedText, scripting, type } from "./playground";

/** Never change this: it stands for the links that people have posted. */
const STORED_LINK = "v1.eNrLSuRSVniya9fz7j1cARpGKWYKtrYK5ppcAHZTCBEz";

async function rename(page: Page, name: string): Promise<void> {
  await page.fill("#name", name);
  await page.keyboard.press("Enter");
}

test("the first release's draft opens, once, under its name", async (t) => {
  const page = await visit(t, FROM_DISK);
  await page.locator("#home").waitFor();
  await page.evaluate(() => {
    localStorage.setItem("wolf.draft", '"七": 6 * 7');
    localStorage.setItem("wolf.name", "old.wolf");
    sessionStorage.clear();
  });
  for (let visits = 0; visits < 2; visits++) {
    await page.reload();
    assert.deepEqual(await downloaded(page, "#save"), ["old.wolf", '"七": 6 * 7']);
    assert.deepEqual(await draftNames(page), ["old"]);
  }
});

test("a draft outlives examples, a file, an edited link, a damaged link and reloads", async (t) => {
  const page = await scripting(t);
  await type(page, "6 * 7");
  await rename(page, "mine");
  for (const example of ["first-steps", "loops"]) {
    await page.click("#go-home");
    await page.click(`#example-${example}`);
  }
  await page.reload();
  assert.equal((await downloaded(page, "#save"))[0], "loops.wolf");
  await open(page, file("mine.wolf", "1 + 1"));
  await page.goto(`${FROM_DISK}#${STORED_LINK}`);
  await page.locator(".result", { hasText: "1/6" }).waitFor();
  await type(page, "2 + 2");
  // Storing the edit clears the address, which must not happen to the next link.
  await page.waitForURL(FROM_DISK);
  await page.goto(`${FROM_DISK}#${STORED_LINK.slice(0, 20)}`);
  await page.reload();
  await page.getByText("This link is damaged").waitFor();
  assert.equal(await savedText(page), "2 + 2");
  assert.deepEqual(await draftNames(page), ["from a link", "mine"]);
  await openDraft(page, "mine");
  assert.equal(await savedText(page), "6 * 7");
  assert.ok(await page.locator("#undo").isDisabled());
});

test("two tabs on one draft keep both versions", async (t) => {
  const first = await scripting(t);
  await type(first, "1 + 1");
  const second = await first.context().newPage();
  await second.goto(FROM_DISK);
  assert.equal(await savedText(second), "1 + 1");
  await type(second, "2 + 2");
  await first.waitForFunction(() => JSON.stringify(localStorage).includes("2 + 2"));
  await type(first, "3 + 3");
  await first.getByText("Another tab has changed this draft").waitFor();
  await Promise.all([first.reload(), second.reload()]);
  assert.deepEqual([await savedText(first), await savedText(second)], ["3 + 3", "2 + 2"]);
  assert.deepEqual(await draftNames(first), ["scenario 2", "scenario"]);
});

test("a draft's name titles its page and stays text, and a deleted draft can be brought back", async (t) => {
  const page = await scripting(t);
  await rename(page, "Friday");
  const [name, html] = await downloaded(page, "#page");
  assert.deepEqual([name, /<title>(.*)<\/title>/.exec(html)?.[1]], ["Friday.html", "Friday"]);
  await rename(page, MARKUP);
  assert.deepEqual(await draftNames(page), [MARKUP]);
  await page.getByRole("button", { name: "Delete" }).click();
  assert.deepEqual(await draftNames(page), []);
  await page.getByRole("button", { name: "Bring it back" }).click();
  assert.deepEqual(await draftNames(page), [MARKUP]);
});

test("where the browser stores nothing, the page says so and keeps drafts while it is open", async (t) => {
  const page = await scripting(t);
  await page.evaluate(`Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }; 0`);
  await type(page, "6 * 7");
  await page.getByText("This browser does not keep your draft").waitFor();
  await open(page, file("other.wolf", "1"));
  await openDraft(page, "scenario");
  assert.equal(await savedText(page), "6 * 7");
});

test("files open in any encoding and save as they read, and a binary file changes nothing", async (t) => {
  const page = await scripting(t, { locale: "ja-JP" });
  await open(page, file("old.wolf", Buffer.from([0x22, 0x90, 0x6c, 0x98, 0x54, 0x22, 0x0d, 0x0a])));
  assert.equal(await ending(page), "done");
  assert.deepEqual(await results(page), ["人狼"]);
  const picture = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "latin1");
  await page.locator("#file").setInputFiles(file("picture.png", picture));
  await page.getByText("テキストファイルではありません").waitFor();
  assert.deepEqual(await downloaded(page, "#save"), ["old.wolf", '"人狼"\n']);
});

test("a guessed encoding is named and can be changed", async (t) => {
  const page = await scripting(t);
  await open(page, file("name.wolf", Buffer.from([0x22, 0xb9, 0xce, 0xbc, 0xf6, 0x22])));
  await page.getByText("This file is not in UTF-8, and was read as").waitFor();
  for (const encoding of ["Big5", "EUC-KR"]) {
    await page.selectOption("#encoding", encoding);
    await page.getByText(`This file was read as ${encoding}`).waitFor();
  }
  assert.deepEqual(await downloaded(page, "#save"), ["name.wolf", '"민수"']);
});

test("a game's link from a static host opens on the board elsewhere", async (t) => {
  const server = createServer((_, response) => {
    response.setHeader("content-type", "text/html").end(readFileSync("dist/index.html"));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const host = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const sender = await scripting(t, { permissions: ["clipboard-read", "clipboard-write"] }, host);
  await type(sender, "roster 3 villager, wolf\n七 claims villager");
  await command(sender, "#link");
  await sender.getByText("The link is copied.").waitFor();
  const reader = await visit(t, await sender.evaluate(() => navigator.clipboard.readText()));
  assert.match(await reader.locator("#seat-0").innerText(), /七\s+wolf 25%/);

  await type(sender, `# ${randomBytes(2000).toString("hex")}`);
  await command(sender, "#link");
  await sender.getByText("more than Discord takes").waitFor();
});

for (const after of ["", ")", "。です"]) {
  test(`a stored link of version 1 opens in its own language, with "${after}" after it`, async (t) => {
    const page = await visit(t, `${FROM_DISK}#${STORED_LINK}${after}`);
    assert.equal(await ending(page), "done");
    assert.deepEqual(await results(page), ["1/6 ≈ 16.67%"]);
    assert.equal(await page.locator("#run").innerText(), "実行");
  });
}
