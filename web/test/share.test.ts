import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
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
  const bars = page.locator(".chart rect");
  const heights = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().height));
  assert.deepEqual(
    heights.map((height) => Math.round(height / (heights[0] ?? 0))),
    [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1],
  );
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
