// Headless Chromium, for the tests of the file that imports this. CHROMIUM may name the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { folder, muster } from "./muster.js";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
const browser = await chromium.launch({ executablePath, args });
after(() => browser.close());

/** Lets `look` at the address, and fails on any error, or any request that `isOwn` does not allow. */
export async function browse(url, isOwn, look, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  // Chromium logs each refusal, though the page has shown it.
  page.on(
    "console",
    (message) => /status of 4\d\d/.test(message.text()) || faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  try {
    await page.goto(url);
    await look(page);
    assert.deepEqual(faults, []);
  } catch (error) {
    const shown = await page.locator(".problems, .problem").allTextContents();
    throw new Error(["The page says:", ...shown, ...faults].join("\n"), { cause: error });
  } finally {
    await page.close();
  }
}

export async function assertFitsWidth(page, width) {
  await page.setViewportSize({ width, height: 900 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
}

let files = 0;

/** Writes the command's page, and lets `look` at it. */
export function visit(words, look, options) {
  const file = join(folder, `${(files += 1)}.html`);
  muster(...words, "--output", file);
  const url = pathToFileURL(file).href;
  const check = async (page) => {
    await look(page, file);
    assert.doesNotMatch(await page.content(), /\b(nan|inf|undefined)%|\{\{[#/^>&]?\w+\}\}/i);
    await assertFitsWidth(page, 360);
  };
  return browse(url, (other) => other === url, check, options);
}
