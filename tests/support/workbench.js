// Using the workbench's page in Chromium, as a designer does.
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { browse } from "./browser.js";
import { serving } from "./server.js";

export const working = (words, look, cwd) =>
  serving(
    words,
    (server) =>
      browse(
        server.address,
        (url) => url.startsWith(server.origin),
        (page) => look(page, server),
      ),
    cwd,
  );
export const press = (within, name) => within.getByRole("button", { name }).first().click();
export const go = (page, name) =>
  page
    .getByRole("link", { name: new RegExp(`^${name}`) })
    .first()
    .click();
export const cell = (page, key) => page.locator(`[name="${key}"]`);
export const resultOf = (page) => page.frameLocator("iframe");
export const shows = (page, title) =>
  resultOf(page).locator("h1", { hasText: title }).waitFor({ timeout: 120_000 });

export async function type(page, key, value) {
  await cell(page, key).fill(value);
  await cell(page, key).press("Enter");
}

export async function drop(page, file, name = basename(file)) {
  const dataTransfer = await page.evaluateHandle(
    ([bytes, called]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], called));
      return transfer;
    },
    [[...readFileSync(file)], name],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Chooses from a menu that has a button beside it, and presses that. */
export async function pick(within, label, value) {
  const menu = within.getByRole("combobox", { name: label, exact: true });
  await menu.selectOption(value);
  await menu.locator("+ button").click();
}

export async function runStudy(page, name, battles) {
  await go(page, "Studies");
  await go(page, name);
  await page.getByRole("heading", { name }).waitFor();
  if (battles) await page.getByLabel("Battles", { exact: true }).fill(String(battles));
  await press(page, /^Run$/);
}
