// The page loses nothing that a designer made, and puts no edit where it does not belong.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { jsonIn, newProject } from "../support/server.js";
import { drop, go, press, resultOf, runStudy, shows, type, working } from "../support/workbench.js";

const steady = "races.orc.steady";
const price = "troops.orc-line.points";

/** Opens the dialog, and returns the file that it offers. */
async function offered(page, button) {
  await press(page, button);
  return page.getByLabel("File name").inputValue();
}

async function saveAs(page, file) {
  await page.getByLabel("File name").fill(file);
  await press(page, /^Save$/);
  await page.getByText(`Saved ${file}`).waitFor();
}

const asksBeforeLeaving = (page) =>
  page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("each saved answer has its own file and its own name, and is edited in that file", () => {
  const project = newProject([]);
  return working([project], async (page, { run }) => {
    const files = ["tuned.toml", "tuned-2.toml"];
    for (const [seed, file] of files.entries()) {
      const { id } = await run("tune", [], {
        against: "red.toml",
        points: 300,
        battles: 400,
        seed,
      });
      await page.evaluate((hash) => void (window.location.hash = hash), `#/runs/${id}`);
      await page.locator(`.run[data-key="${id}"]`).waitFor();
      assert.equal(await offered(page, /^Save the list/), file);
      await saveAs(page, file);
    }
    const names = jsonIn(project, "check", ...files).files.map(({ name }) => name);
    assert.deepEqual(names, ["tuned", "tuned-2"]);

    await go(page, "Lists");
    // A hand-written list is never replaced, and a renamed one is a new list.
    for (const [list, name, file] of [
      ["tuned-2.toml", "tuned-2", "tuned-2.toml"],
      ["tuned-2.toml", "Tuned", "tuned-3.toml"],
      ["red.toml", "Red", "red-2.toml"],
    ]) {
      await page.getByLabel("Start from").selectOption(list);
      if (list === "red.toml") await press(page, "Discard");
      await page.locator(".limits .met").first().waitFor();
      await page.getByLabel("Name", { exact: true }).fill(name);
      await page.getByRole("heading", { name, exact: true }).waitFor();
      assert.equal(await offered(page, /^Save/), file);
      await press(page, "Cancel");
    }
  });
});

test("an unsaved list is discarded only when the designer says so", () =>
  working([newProject([])], async (page) => {
    const startFrom = page.getByLabel("Start from");
    const count = page.getByLabel("How many Orc Line").first();
    await go(page, "Lists");
    await press(page, /^Add Orc Line$/);
    await count.fill("9");
    assert.ok(await asksBeforeLeaving(page));
    await startFrom.press("ArrowDown");
    await page.getByRole("dialog", { name: "Discard this list?" }).waitFor();
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal(await count.inputValue(), "9");

    await startFrom.selectOption("red.toml");
    await press(page, "Discard");
    await page.getByRole("heading", { name: "Red" }).waitFor();
    assert.ok(!(await asksBeforeLeaving(page)));
    await startFrom.press("ArrowUp");
    await page.getByRole("heading", { name: "blue" }).waitFor();

    await page.getByLabel("Name", { exact: true }).fill("Green");
    assert.ok(await asksBeforeLeaving(page));
    await press(page, /^Save/);
    await saveAs(page, "green.toml");
    assert.ok(!(await asksBeforeLeaving(page)));
  }));

test("replacing a what-if names the edits that it drops, and another's file is not offered", () => {
  const project = newProject([]);
  writeFileSync(join(project, "what-if.toml"), 'extends = "catalogue.toml"\n');
  return working([project], async (page) => {
    await type(page, price, "40");
    await press(page, "Races");
    await type(page, steady, "8");
    await page.locator(".edits li").nth(1).waitFor();
    assert.ok(await asksBeforeLeaving(page));
    assert.equal(await offered(page, "Save the edits"), "what-if-2.toml");
    await saveAs(page, "mine.toml");
    assert.ok(!(await asksBeforeLeaving(page)));

    await page.locator(".catalogue select").selectOption("catalogue.toml");
    await page.getByRole("heading", { name: "My game", exact: true }).waitFor();
    await press(page, "Troops");
    await type(page, price, "40");
    await page.locator(".edits li").waitFor();
    await press(page, "Save the edits");
    await page.getByLabel("File name").fill("mine.toml");
    await press(page, /^Save$/);
    await page.getByText(`Replacing it drops ${steady}=8.`).waitFor();
    assert.match(readFileSync(join(project, "mine.toml"), "utf8"), /steady = 8/);
  });
});

test("a dropped catalogue that extends another is not the workbench's own, so edits go beside it", () => {
  const project = newProject([]);
  const file = join(newProject(), "mine.toml");
  writeFileSync(file, 'name = "Mine" # my note\nextends = "catalogue.toml"\n');
  return working([project], async (page) => {
    await page.locator(".sheet").waitFor();
    await drop(page, file);
    await page.getByRole("heading", { name: "Mine" }).waitFor();
    await type(page, price, "40");
    await page.locator(".edits li").waitFor();
    assert.equal(await offered(page, "Save the edits"), "what-if.toml");
  });
});

test("edits apply to their own catalogue alone, and a page that has them says so", () => {
  const project = newProject([]);
  writeFileSync(join(project, "other.toml"), 'name = "Other"\nextends = "catalogue.toml"\n');
  return working([project], async (page) => {
    const command = () => page.locator(".run .command code").textContent();
    await type(page, price, "3");
    await runStudy(page, "Export");
    await shows(page, "My game");
    await page.getByText("Made with 1 edit: Orc Line's Points: 3").waitFor();
    await resultOf(page).getByText(`Source: Edited: ${price}=3`).waitFor();

    await go(page, "Studies");
    await go(page, "Export");
    await page.getByRole("heading", { name: "Export" }).waitFor();
    await page.locator(".study select").first().selectOption("other.toml");
    await page.getByText("Without your 1 edit to catalogue.toml").waitFor();
    await press(page, /^Run$/);
    await shows(page, "Other");
    assert.equal(await command(), "muster export other.toml");

    await runStudy(page, "Diff", 2);
    assert.equal(
      await command(),
      "muster diff catalogue.toml other.toml red.toml blue.csv --battles 2",
    );
  });
});
