import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { assertFitsWidth, EVERY_KIND, file, MARKUP, PHONE, visit, wolf } from "./browser";

function shared(scenario: string, lang = "en"): string {
  return pathToFileURL(file("shared.html", wolf("share", "--lang", lang, scenario))).href;
}

for (const lang of ["en", "ja"]) {
  test(`a page in ${lang} shows every answer on a phone, with scripts off`, async (t) => {
    const page = await visit(t, shared(EVERY_KIND, lang), { ...PHONE, javaScriptEnabled: false });
    const answers = wolf("--format", "json", EVERY_KIND).trimEnd().split("\n");
    assert.equal(await page.locator(".answer").count(), answers.length);
    assert.equal(await page.locator("html").getAttribute("lang"), lang);
    assert.equal(await page.locator("script").count(), 0);
    for (const mark of [".chart rect", ".chart polyline", ".bar rect", ".heat td", ".source .keyword"]) {
      assert.ok(await page.locator(mark).filter({ visible: true }).count(), mark);
    }
    await assertFitsWidth(page);
  });
}

test("bars are as tall as their chances", async (t) => {
  const page = await visit(t, shared(file("dice.wolf", "2d6")));
  const bars = page.locator(".chart:visible rect");
  const heights = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().height));
  assert.deepEqual(
    heights.map((height) => Math.round(height / (heights[0] ?? 0))),
    [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1],
  );
});

test("a histogram keeps its gaps, and reads exactly, at least or at most with scripts off", async (t) => {
  const page = await visit(t, shared(file("gaps.wolf", "pick([0, 1, 2, 100])\nd2")), { javaScriptEnabled: false });
  const [first, second] = [page.locator(".answer").first(), page.locator(".answer").last()];
  const bars = first.locator(".chart:visible rect");
  const [zero = 0, one = 0, , hundred = 0] = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().x));
  assert.ok(Math.abs((hundred - zero) / (one - zero) - 100) < 2);
  await first.getByLabel("at least", { exact: true }).check();
  assert.deepEqual(await bars.allTextContents(), ["0: 100%", "1: 75%", "2: 50%", "100: 25%"]);
  await first.getByLabel("at most", { exact: true }).check();
  assert.deepEqual(await bars.allTextContents(), ["0: 25%", "1: 50%", "2: 75%", "100: 100%"]);
  assert.deepEqual(await second.locator(".chart:visible rect").allTextContents(), ["1: 50%", "2: 50%"]);
});

const overflow = (page: Page): Promise<number> =>
  page.locator(".scroll").evaluate((box) => box.scrollWidth - box.clientWidth);

for (const [lang, name] of [["en", "Christopher"], ["ja", "ながいなまえ"]] as const) {
  test(`a long name leaves every column of who on a phone, in ${lang}`, async (t) => {
    const source = `roster 9スタ\n${name} claims seer\nBen claims seer\nlynched ${name}\nwho`;
    assert.equal(await overflow(await visit(t, shared(file("who.wolf", source), lang), PHONE)), 0);
  });
}

test("a table that scrolls on screen is whole on paper", async (t) => {
  const page = await visit(t, shared(file("wide.wolf", "table a in 1..2, b in 1..20 { P(d20 * a > b / 3 + d7) }")));
  await page.setViewportSize({ width: 700, height: 1000 });
  assert.ok((await overflow(page)) > 0);
  await page.emulateMedia({ media: "print" });
  assert.equal(await overflow(page), 0);
});

test("a branch list folds at a click, and prints unfolded", async (t) => {
  const source = 'explain P(branch { 1/3 "heads" => win, else "tails" => lose })';
  const page = await visit(t, shared(file("fork.wolf", source)), { javaScriptEnabled: false });
  const branch = page.locator(".tree").getByText("heads");
  const isShown = (): Promise<boolean> => branch.evaluate((element) => element.checkVisibility());
  assert.ok(await isShown());
  await page.locator(".tree summary").click();
  assert.ok(!(await isShown()));
  await page.emulateMedia({ media: "print" });
  assert.ok(await isShown());
});

test("a page takes in the files that the scenario uses, but not their folders", async (t) => {
  file("weapons.wolf", "fn rifle() = 9d10.count(>= 8)");
  const page = await visit(t, shared(file("duel.wolf", 'use "weapons.wolf"\nmean(rifle())')));
  assert.match(await page.locator(".files").innerText(), /weapons\.wolf[^]*fn rifle\(\) = 9d10/);
  assert.equal(await page.locator(".result").innerText(), "27/10 = 2.7");
  assert.doesNotMatch(await page.content(), /wolf-web-/);
});

test("markup in a scenario stays text", async (t) => {
  const source = `# ${MARKUP}
    let text = "${MARKUP}"
    "${MARKUP}": pick([text, "b"])
    compare "${MARKUP}": d4, d6
    table n in 1..3 { "${MARKUP}": n }
    explain P(branch { 1/2 "${MARKUP}" => win, else => lose })
    who village { roster 3 villager, wolf; seats "${MARKUP}" }`;
  const page = await visit(t, shared(file("<b>.wolf", source)));
  assert.equal(await page.locator("#injected, img, script").count(), 0);
  assert.equal(await page.locator(".answer", { hasText: MARKUP }).count(), 5);
  assert.equal(await page.title(), "<b>");
});
