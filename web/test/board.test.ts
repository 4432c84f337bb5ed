import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { assertFitsWidth, file, MARKUP, PHONE, visit, wolf } from "./browser";
import { draftNames, FROM_DISK, open, savedText, type } from "./playground";

const SO_FAR = `roster 9スタ
seats Ash Birch Cedar Elm Fern Hazel Ivy Oak Rowan
Ash claims seer, finds Elm human
Birch claims seer, finds Hazel wolf
lynched Hazel
died Elm
views
`;

async function settled(page: Page): Promise<void> {
  await page.locator("#board[aria-busy=false]").waitFor();
}

async function boardOf(t: TestContext, source: string, options: BrowserContextOptions = PHONE): Promise<Page> {
  const page = await visit(t, FROM_DISK, options);
  await page.locator("#home").waitFor();
  await open(page, file("game.wolf", source));
  await settled(page);
  return page;
}

/** Taps a seat, counted from 1, and then the buttons that write these lines. */
async function tap(page: Page, seat: number, ...lines: string[]): Promise<void> {
  await page.tap(`#seat-${seat - 1}`);
  for (const line of lines) await page.locator("#sheet[aria-busy=false]").getByTitle(line, { exact: true }).tap();
  await page.locator("#sheet").waitFor({ state: "hidden" });
  await settled(page);
}

async function press(page: Page, selector: string): Promise<void> {
  await page.locator(selector).tap();
  await settled(page);
}

const odds = (page: Page): Promise<string[]> => page.locator(".seat .odds").allInnerTexts();

/** Each seat's chance of being a wolf, as the command line's `who` writes it. */
function wolfColumn(source: string, lang: string): string[] {
  const rows = wolf("--lang", lang, "--format", "markdown", file("who.wolf", `${source}\nwho`)).split("\n");
  const table = rows.map((row) => row.split("|").map((cell) => cell.trim()));
  const column = Math.max(...table.map((cells) => cells.indexOf(lang === "ja" ? "人狼" : "wolf")));
  const chances = table.flatMap((cells) => /(≈? ?[\d.]+)%$/.exec(cells[column] ?? "")?.[1]?.replace(" ", "") ?? []);
  return chances.map((chance) => `${lang === "ja" ? "狼" : "wolf"} ${chance.replace(/^([\d.]*?)\.?0*$/, (all, kept: string) => (all.includes(".") ? kept : all))}%`);
}

const GAMES = {
  en: [
    [1, "1 claims seer", "1 finds 4 human"],
    [2, "2 claims seer", "2 finds 6 wolf"],
    [3, "3 claims medium"],
    [1, "1 votes 6"],
    [6, "lynched 6"],
    [4, "died 4"],
    [1, "1 finds 8 wolf"],
    [3, "3 finds 6 human"],
    [8, "lynched 8"],
    "peace",
    [9, "9 claims guard", "9 protected 3"],
    [2, "lynched 2"],
    "town wins",
  ],
  ja: [
    [1, "1 占いCO", "1 4白"],
    [2, "2 占いCO", "2 6黒"],
    [3, "3 霊能CO"],
    [1, "1→6"],
    [6, "吊り 6"],
    [4, "噛み 4"],
    [1, "1 8黒"],
    [3, "3 6白"],
    [8, "吊り 8"],
    "平和",
    [9, "9 狩人CO", "9 3護衛"],
    [2, "吊り 2"],
    "村勝ち",
  ],
} as const;

for (const lang of ["en", "ja"] as const) {
  test(`a whole game of nine is tapped in on a phone in ${lang}, with the command line's chances`, async (t) => {
    const page = await visit(t, FROM_DISK, { ...PHONE, locale: lang, colorScheme: lang === "ja" ? "dark" : "light" });
    await page.tap("#start-game");
    await assertFitsWidth(page);
    await press(page, "#begin");
    const written: string[] = [];
    for (const step of GAMES[lang]) {
      const [seat, ...lines] = typeof step === "string" ? [0, step] : step;
      if (seat) await tap(page, seat, ...lines);
      else await press(page, `#events button:text-is("${lines.join()}")`);
      written.push(...lines);
      const text = await savedText(page);
      assert.deepEqual(text.split("\n").slice(2).filter((line) => !/^(day \d|\d日目|)$/.test(line)), written);
      assert.deepEqual(await odds(page), wolfColumn(text, lang), text);
      await assertFitsWidth(page);
    }
    await page.reload();
    await page.locator("#hour", { hasText: lang === "ja" ? "村の勝ち" : "The town won" }).waitFor();
  });
}

test("a game starts from counted roles and awkward names, which stay text", async (t) => {
  const page = await visit(t, FROM_DISK, PHONE);
  await page.tap("#start-game");
  await page.getByText("More roles").tap();
  for (const name of ["One more cat", "One villager fewer", "One villager fewer"]) await page.getByLabel(name).tap();
  await page.tap("#victim");
  await page.tap("#rule-no_repeat_guard");
  for (const number of [1, 2]) await page.getByLabel(`Name of seat ${number}`).fill("Mary Jo");
  await page.tap("#begin");
  await page.locator("#setup-problem", { hasText: "Mary Jo" }).waitFor();
  await page.getByLabel("Name of seat 2").fill(MARKUP);
  await press(page, "#begin");
  await tap(page, 1, '"Mary Jo" claims guard or cat');
  assert.deepEqual((await savedText(page)).split("\n").filter(Boolean), [
    "roster villager, seer, medium, guard, cat, 2 wolf, madman",
    `seats "Mary Jo" "${MARKUP}" 3 4 5 6 7`,
    "rules no_repeat_guard",
    "day 1",
    "first victim",
    '"Mary Jo" claims guard or cat',
  ]);
  assert.equal(await page.locator("#seat-1 b").innerText(), MARKUP);
  await page.locator("#views[aria-busy=false]").waitFor();
  assert.equal(await page.locator("#injected, img[src=x]").count(), 0);
  await assertFitsWidth(page);
});

test("the board shows results by day and the points of view, and a tap goes above the text's questions", async (t) => {
  const page = await boardOf(t, SO_FAR);
  assert.equal(await page.locator("#counts").innerText(), "7 alive · lynches left: 3 · deals: 1240");
  await tap(page, 1, "Ash finds Oak wolf");
  assert.equal(await savedText(page), SO_FAR.replace("views", "Ash finds Oak wolf\nviews"));
  const row = page.getByRole("row", { name: "Ash seer" }).first();
  assert.match(await row.ariaSnapshot(), /cell "human Elm"[^]*cell "wolf Oak"/);
  await page.locator("#views[aria-busy=false]").getByRole("row", { name: "Ash wolves Oak" }).waitFor();
});

const ENDGAME = `roster 2 villager, seer, madman, wolf
seats Aki Ben Chie Dai Eri
Aki claims seer, finds Chie wolf
Ben claims seer, finds Dai human
`;

test("advice has the command line's worths, and a strategy is clicked through to its end", async (t) => {
  const page = await boardOf(t, ENDGAME);
  await page.locator("#advise[data-state=done]").waitFor();
  const { moves } = JSON.parse(wolf("--format", "json", file("advise.wolf", `${ENDGAME}advise`))) as { moves: { worth: { approx: number } }[] };
  const shown = await page.locator("#advise .moves b").allInnerTexts();
  assert.deepEqual(shown.map((worth) => Number(worth.replace(/[≈%]/g, ""))), moves.map(({ worth }) => Math.round(1e4 * worth.approx) / 100));

  await page.tap("#strategy > summary");
  for (const way of [/lynch .?Aki/, /Ben.? inspects .?Chie/, /died .?Ben/, /lynch .?Chie/]) {
    await page.locator("#strategy .ways").getByRole("button", { name: way }).tap();
  }
  assert.equal(await page.locator("#strategy .trail li").count(), 4);
  assert.equal(await page.locator("#strategy .ways button").count(), 0);
  assert.equal(await savedText(page), ENDGAME);
  await assertFitsWidth(page);
});

test("a tap is taken while advice is still improving", async (t) => {
  const page = await boardOf(t, "roster 9スタ\nseats 1 2 3 4 5 6 7 8 9\n1 claims seer\n2 claims seer\n3 claims medium\n");
  await page.locator("#advise[data-state=running] .moves").getByText("at least").first().waitFor();
  await tap(page, 4, "lynched 4");
  assert.equal(await page.locator("#hour").innerText(), "Night 1");
});

test("after the game the review marks the lynch that lost it, and leads back to that day", async (t) => {
  const game = `${ENDGAME}lynched Ben\ndied Dai\nwolves win\n`;
  const page = await boardOf(t, game);
  await page.locator("#review .days .costly").getByText("50%", { exact: true }).waitFor();
  await press(page, "#review-1");
  assert.equal(await page.locator("#hour").innerText(), "Day 1");
  assert.ok(await page.locator("#past").isVisible());
  assert.equal(await savedText(page), game);
});

test("a supposition and an assumption are lines, which undo and redo take back and restore", async (t) => {
  const page = await boardOf(t, SO_FAR);
  const before = await odds(page);
  await tap(page, 2, "Birch is seer");
  assert.equal((await odds(page))[5], "wolf 100%");
  await press(page, "#undo");
  assert.deepEqual(await odds(page), before);
  await press(page, "#redo");
  await press(page, "#suppositions button");
  assert.equal(await savedText(page), SO_FAR);

  await page.getByText("Add an assumption", { exact: true }).tap();
  await press(page, '#offers button:has-text("madman")');
  await page.getByRole("slider", { name: "assume madman fakes" }).fill("90");
  await settled(page);
  for (let presses = 0; presses < 2; presses++) await page.keyboard.press("ArrowRight");
  await settled(page);
  const text = SO_FAR.replace("Rowan\n", "Rowan\nassume madman fakes 92%\n");
  assert.equal(await savedText(page), text);
  assert.deepEqual(await odds(page), wolfColumn(text.replace("views", ""), "en"));
});

test("a step back shows the past, and a tap there leaves the real game whole", async (t) => {
  const page = await boardOf(t, SO_FAR);
  for (const hour of ["Night 1", "Day 1"]) {
    await press(page, "#back");
    assert.equal(await page.locator("#hour").innerText(), hour);
  }
  await tap(page, 2, "lynched Birch");
  assert.equal(await savedText(page), SO_FAR.replace(/lynched[^]*/, "lynched Birch\n"));
  await press(page, "#real-game");
  assert.equal(await savedText(page), SO_FAR);
  assert.deepEqual(await draftNames(page), ["game, variation", "game"]);
});

test("typing changes the board, and a mistake shows in its place", async (t) => {
  const page = await boardOf(t, SO_FAR, {});
  await type(page, "roster 3 villager, 2 mason, wolf\nAki claims mason");
  await page.getByText("another claim must follow").waitFor();
  await page.locator("#events").getByText("mason may hide").click();
  await page.locator("#seat-1", { hasText: "wolf 20%" }).waitFor();
  await type(page, `${SO_FAR}Elm claims medium`);
  await page.locator("#board .problem").getByRole("button", { name: "line 6" }).click();
  assert.equal(await page.evaluate(() => getSelection()?.toString()), "died Elm");
  assert.ok(await page.locator("#seats").isHidden());
});

test("a keyboard can play, and the focus comes back to the seat", async (t) => {
  const page = await boardOf(t, SO_FAR, {});
  await page.focus("#seat-1");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("dialog", { name: "Cedar" }).getByRole("button", { name: "Lynched" }).waitFor();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("status").getByText("lynched Cedar").waitFor();
  assert.match(await page.locator(":focus").ariaSnapshot(), /^- button "Cedar wolf \S+% Lynched"/);
});
