// Headless Chromium and the wolf command, for the tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, type TestContext } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const EVERY_KIND = "../tests/output/every-kind.wolf";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
/** Markup that would show itself if it were ever taken for markup. */
export const MARKUP = "</script></title><img src=x onerror=alert(1)><i id=injected>&amp;";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const folder = mkdtempSync(join(tmpdir(), "wolf-web-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function file(name: string, content: string | Buffer): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function wolf(...words: string[]): string {
  return execFileSync(process.env.WOLF ?? "wolf", words, { encoding: "utf8", maxBuffer: 1 << 26 });
}

/** Opens a page in a fresh profile. The test fails if the page logs an error or fetches anything. */
export async function visit(test: TestContext, url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ locale: "en-US", ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 300) * 1000);
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    const address = request.url();
    if (!request.isNavigationRequest() && !/^(blob|data):/.test(address)) faults.push(`fetched ${address}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export async function assertFitsWidth(page: Page): Promise<void> {
  const [needed, given] = await page.evaluate(() => [document.documentElement.scrollWidth, innerWidth]);
  assert.equal(needed, given);
}
