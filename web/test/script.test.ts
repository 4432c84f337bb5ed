import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { assertFitsWidth, EVERY_KIND, file, MARKUP, PHONE, visit, wolf } from "./browser";
import { chooseLang, command, downloaded, ending, FROM_DISK, open, results, run } from "./playground";
import { savedText, scripting, type } from "./playground";

const ENDLESS = "simulate 100d6 times 100_000_000";
const EXAMPLES = readdirSync("../examples").map((name) => name.replace(".wolf", ""));

const answers = (page: Page): Promise<string[]> =>
  page.locator(".answer:visible").evaluateAll((all) => all.map((one) => one.outerHTML));

test("it gives the answers and the page that the command line gives, and lists them", async (t) => {
  const page = await scripting(t);
  await open(page, EVERY_KIND);
  await page.click("#tab-script");
  assert.equal(await ending(page), "done");
  const shared = wolf("share", "--lang", "en", EVERY_KIND);
  const sharedPage = await visit(t, pathToFileURL(file("shared.html", shared)).href);
  assert.deepEqual(await answers(page), await answers(sharedPage));
  assert.deepEqual(await downloaded(page, "#page"), ["every-kind.html", shared]);

  await page.click("#contents-title");
  assert.equal(await page.locator("#entries button").count(), (await answers(page)).length);
  await page.locator("#entries button").last().click();
  assert.ok(await page.locator(".answer:visible").last().evaluate((last) => last.getBoundingClientRect().top < innerHeight));
});

test("every example gives the command line's answers", async (t) => {
  const page = await scripting(t);
  await page.selectOption("#format", "markdown");
  for (const name of EXAMPLES) {
    await page.click("#go-home");
    await page.click(`#example-${name}`);
    await page.click("#tab-script");
    const expected = wolf("--lang", "en", "--format", "markdown", `../examples/${name}.wolf`);
    assert.equal(await ending(page), "done", name);
    assert.equal((await page.locator(".plain").allTextContents()).join(""), expected, name);
  }
});

test("code is highlighted, and an error is marked at its place after Japanese text", async (t) => {
  const page = await scripting(t);
  assert.equal(await run(page, '"🐺人狼": P(2d6 == 7)\n"村🐺": maen(2d6)'), "failed");
  assert.deepEqual(await page.locator(".cm-content .dice").allInnerTexts(), ["2d6", "2d6"]);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "maen");
  assert.deepEqual(await page.locator(".problem code").allInnerTexts(), ["maen", "mean"]);
  await page.getByRole("button", { name: "line 2" }).click();
  assert.equal(await page.evaluate(() => getSelection()?.toString()), "maen");
});

test("an error shows before any run, and goes once it is mended", async (t) => {
  const page = await scripting(t);
  await type(page, `${ENDLESS}\nmaen(2d6)`);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "maen");
  await page.locator("#checked code", { hasText: "mean" }).waitFor();
  await type(page, "mean(2d6)");
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
});

test("every line of a conflict is marked, and saving does not repeat its card", async (t) => {
  const page = await scripting(t);
  assert.equal(await run(page, 'who village {\nroster 3 villager, wolf\n"A" is wolf\n"B" is wolf\n}'), "failed");
  const marked = await page.locator(".cm-line:has(.cm-lintRange-error)").allInnerTexts();
  assert.deepEqual(marked.slice(-2), ['"A" is wolf', '"B" is wolf']);
  for (const id of ["#page", "#page", "#csv"]) {
    await command(page, id);
    await ending(page);
  }
  assert.equal(await page.locator(".problem").count(), 1);
});

test("a block is indented as it is typed, with no stray brace", async (t) => {
  const page = await scripting(t);
  await type(page, "who ");
  await page.keyboard.type("village {\nroster 2 villager, wolf\n}\n1");
  assert.equal(await savedText(page), "who village {\n  roster 2 villager, wolf\n}\n1");
});

test("Tab completes a name of the script and a seat of the log", async (t) => {
  const page = await scripting(t);
  await type(page, "let longest = 1\nroster 2 villager, wolf\nseats さくら もみじ すみれ\n");
  for (const [start, whole] of [["吊りも", "もみじ"], ["\n1 + longe", "longest"]] as const) {
    await page.keyboard.type(start);
    await page.getByRole("option", { name: whole, exact: true }).waitFor();
    await page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").waitFor();
    await page.keyboard.press("Tab");
  }
  assert.match(await savedText(page), /\n吊りもみじ\n1 \+ longest$/);
});

test("Stop keeps the answers so far, a reload leaves the run stopped, and the next run works", async (t) => {
  const page = await scripting(t);
  await type(page, `6 * 7\n${ENDLESS}`);
  await page.click("#run");
  await page.locator(".result", { hasText: "42" }).waitFor();
  await page.click("#stop");
  assert.equal(await ending(page), "stopped");
  assert.deepEqual(await results(page), ["42"]);
  await page.reload();
  await page.getByText("The last run was stopped").waitFor();
  assert.deepEqual(await results(page), []);
  assert.equal(await run(page, "1 + 1"), "done");
});

test("Stop keeps the bounds that solve has proven, in the page's language", async (t) => {
  const page = await scripting(t, { locale: "ja-JP" });
  await type(page, 'solve(village { roster "9スタ"; "A", "B" claim seer; "C" claims medium })');
  await page.click("#run");
  await page.locator("#status", { hasText: "%" }).waitFor();
  await page.click("#stop");
  const kept = await page.locator(".problem").innerText();
  assert.match(kept, /\d%[^]*\d%/);
  assert.doesNotMatch(kept, /[a-z]{3}/);
});

test("a worker that overflows its stack gets a plain message, and the next run works", async (t) => {
  const page = await scripting(t);
  await page.evaluate(`{
    const post = Worker.prototype.postMessage;
    const script = URL.createObjectURL(new Blob(["const down = () => 1 + down(); onmessage = down;"]));
    Worker.prototype.postMessage = function (message) {
      if (message.job.kind !== "run") return post.call(this, message);
      Worker.prototype.postMessage = post;
      Object.assign(new Worker(script), { onerror: this.onerror }).postMessage(0);
    };
  }`);
  assert.equal(await run(page, "1 + 1"), "crashed");
  assert.match(await page.locator(".problem").innerText(), /than the browser allows/);
  assert.equal(await run(page, "2 + 2"), "done");
});

test("a flood of output is cut off", async (t) => {
  assert.equal(await run(await scripting(t), "table n in 1..50_000 { n }"), "flooded");
});

test("markup in a scenario and in its errors stays text", async (t) => {
  const page = await scripting(t);
  assert.equal(await run(page, `"${MARKUP}": 2d6\nassert "${MARKUP}" == "b"`), "failed");
  assert.equal(await page.locator("#injected, img[src=x]").count(), 0);
  assert.equal(await page.locator(".answer h2").innerText(), MARKUP);
});

test("errors are in the page's language, and CSV is saved for Excel", async (t) => {
  const page = await scripting(t, { locale: "ja-JP" });
  assert.equal(await run(page, "2 ** 3"), "failed");
  await page.locator("#answers").getByText("累乗は").waitFor();
  await run(page, "d2; 1/3");
  const csv = wolf("--lang", "ja", "--format", "csv", "-e", "d2; 1/3");
  assert.deepEqual(await downloaded(page, "#csv"), ["シナリオ.csv", `\uFEFF${csv}`]);
});

test("a Japanese phone gets Japanese, for the examples too, and the switch is remembered", async (t) => {
  const page = await scripting(t, { ...PHONE, locale: "ja-JP" });
  assert.match((await results(page)).join(), /村勝率/);
  await assertFitsWidth(page);
  const titles = await page.locator("#examples span").allTextContents();
  assert.equal(titles.length, EXAMPLES.length);
  assert.deepEqual(titles.filter((title) => !/[ぁ-龠]/.test(title)), [], "give it a title in src/words/examples.ts");
  await chooseLang(page, "en");
  // A run that a reload cuts off does not start again.
  await page.locator(".result", { hasText: "the town wins" }).waitFor();
  await ending(page);
  await page.reload();
  await ending(page);
  assert.match((await results(page)).join(), /the town wins/);
  await assertFitsWidth(page);
});

test("the manual is in the page: its links lead on, and its scripts can be tried", async (t) => {
  const page = await visit(t, FROM_DISK, PHONE);
  await page.locator("#home").waitFor();
  await page.tap("#tab-manual");
  for (let index = 0; index < (await page.locator("#chapter option").count()); index++) {
    await page.selectOption("#chapter", { index });
    await assertFitsWidth(page);
  }
  await page.selectOption("#chapter", "logs");
  await page.getByRole("link", { name: "village", exact: true }).first().tap();
  assert.equal(await page.locator("#article h2").innerText(), "Villages");
  assert.equal(page.url(), FROM_DISK);
  await page.locator(".try").first().tap();
  assert.equal(await ending(page), "done");
  assert.ok(await page.locator("#answers .answer").count());
});
