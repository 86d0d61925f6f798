// The page says what is so: what edits do, where the problems are, and what each run was of.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root, until } from "../support/muster.js";
import { newProject, serving } from "../support/server.js";
import { cell, drop, go, press, runStudy, shows, type, working } from "../support/workbench.js";

/** Rewrites the orc's Steady in a starter project. */
function setSteady(project, text) {
  const file = join(project, "races.csv");
  const [header, orc, ...rest] = readFileSync(file, "utf8").split("\n");
  const row = orc.split(",").with(header.split(",").indexOf("steady"), text).join(",");
  writeFileSync(file, [header, row, ...rest].join("\n"));
}

test("a refill names the units that change, and adds none that became dearer", () => {
  const project = newProject();
  writeFileSync(
    join(project, "c.toml"),
    'extends = "pike-and-shot"\ntroops.gallopers.points = 10\ntroops.foot.points = 30',
  );
  return serving([project], async ({ send }) => {
    const { json } = await send("POST", "/api/what-if", {
      catalogue: "c.toml",
      set: ["troops.gallopers.points=11"],
      lists: ["2 gallopers, 4 foot", "5 foot"],
      refill: true,
    });
    assert.deepEqual(json.vary, ["first.units.2.count=3"]);
    assert.deepEqual(json.costs, [
      "2 gallopers, 4 foot would cost 142 instead of 140. To fit 140 points, it drops 1 Foot, and then costs 112.",
    ]);
  });
});

test("each edit has its own effect, and goes away once the file has caught up with it", () => {
  const project = newProject([]);
  return working([project], async (page) => {
    const line = (label) => page.locator(".edits li", { hasText: label });
    await press(page, "Races");
    await type(page, "races.orc.steady", "8");

    await press(page, "Terrain");
    await press(page, "New kind of terrain");
    await page.getByRole("dialog").getByLabel("Name").fill("Bog");
    await page.keyboard.press("Enter");
    await cell(page, "terrain.bog.movement").selectOption("bogging");
    await press(page, "Specials");
    await press(page, "Edit steady-aim");
    await page.getByText("your own wording").first().click();
    await type(page, "specials.steady-aim.text", "Aim, then fire [slowly");
    await line("Orc's Steady")
      .getByText(/^Alone: \+\d/)
      .waitFor({ timeout: 120_000 });
    await line("Bog: added")
      .getByText("Alone, it changes nothing here.")
      .waitFor({ timeout: 60_000 });
    setSteady(project, "8");
    await line("Orc's Steady").waitFor({ state: "detached" });
    assert.equal(await page.locator(".edits li").count(), 2);
  });
});

test("a slip keeps its address when it is typed over, and is forgotten when it is mended", () => {
  const project = newProject([]);
  setSteady(project, "lots");
  return working([project], async (page) => {
    await page.locator(".remarks .problem").waitFor();
    await type(page, "races.orc.steady", "4");
    await page
      .locator(".remarks", { hasText: /^The file still has this problem. races.csv:2: .*'lots'/ })
      .waitFor();
    await press(page, "Undo");
    await page.locator(".remarks .problem").waitFor();
    writeFileSync(join(project, "weapons.csv"), 'name,points\n"musket,3\n');
    setSteady(project, "4");
    await page.getByText(/weapons.csv:\d/).waitFor();
    assert.equal(await page.getByText("'lots'").count(), 0);
  });
});

test("a list with a slip is shown with it, and no other plays in its place", () => {
  const project = newProject([]);
  return working([project], async (page) => {
    await page.locator(".score").waitFor();
    writeFileSync(join(project, "blue.csv"), "count,troop\n9,elf-lnie\n");
    await page.locator(".what-if .problems", { hasText: /blue.csv:2: .*elf-lnie/ }).waitFor();
    assert.equal(await page.getByLabel("Against").inputValue(), "blue.csv");
    assert.equal(await page.locator(".score").count(), 0);

    await drop(page, join(root, "tests/fixtures/workbooks/list-with-error.xlsx"), "game.xlsx");
    await page.locator(".what-if .problems", { hasText: /game.xlsx#Blue:A\d: .*#REF!/ }).waitFor();
    assert.equal(await page.getByLabel("First list").inputValue(), "game.xlsx#Red");
  });
});

test("a new version of a workbook plays its own lists, and a form forgets a list that has gone", () => {
  const project = newProject(["--workbook"]);
  writeFileSync(join(project, "spare.csv"), "count,troop\n9,orc-line\n");
  return working([project], async (page) => {
    const first = page.getByLabel("First list");
    await page.locator(".score").waitFor();
    await drop(page, join(project, "catalogue.xlsx"), "version 2.xlsx");
    await until(
      async () => (await first.count()) > 0 && (await first.inputValue()) === "version 2.xlsx#Red",
    );
    assert.equal(await page.getByLabel("Against").inputValue(), "version 2.xlsx#Blue");

    await go(page, "Studies");
    const command = page.locator(".command code");
    await page.locator(".study select").first().selectOption("spare.csv");
    await command.getByText("duel spare.csv").waitFor();
    rmSync(join(project, "spare.csv"));
    await command.getByText("duel 'version 2.xlsx#Red'").waitFor();
  });
});

test("the history names each run's catalogue and edits, and can be filtered, pinned, deleted and compared", async () => {
  const project = newProject([]);
  await working([project], async (page, { send, run }) => {
    await go(page, "Studies");
    await page.getByLabel("Battles", { exact: true }).fill("1,000");
    await page.getByText("More options").click();
    await page.getByLabel("Practice", { exact: true }).fill("0");
    await page.getByRole("button", { name: /^Run$/ }).dblclick({ delay: 30 });
    await shows(page, "1,000 battles");
    assert.equal((await send("GET", "/api/runs")).json.runs.length, 1);
    await go(page, "Game");
    await press(page, "Races");
    await type(page, "races.orc.steady", "9");
    await runStudy(page, "Duel", 40);
    await shows(page, "40 battles");
    await runStudy(page, "Roster");
    await shows(page, "Red");

    await go(page, "History");
    const items = page.locator(".history li");
    await items.nth(1).getByText("My game (catalogue.toml), with Orc's Steady: 9").waitFor();
    for (const at of [1, 2]) await items.nth(at).getByLabel("Compare").check();
    await press(items.nth(2), "Pin");
    await items.nth(2).getByText("Pinned").waitFor();
    await press(items.first(), "Delete");
    await press(page.getByRole("dialog"), "Delete");
    await until(async () => (await items.count()) === 2);
    await page.getByLabel("Find a run").fill("duel steady");
    await until(async () => (await items.count()) === 1);
    await press(page, "Compare the two");
    const row = (label) => page.locator(".comparison tr", { hasText: label }).locator(".differs");
    await row("Score of the first list").first().waitFor();
    assert.deepEqual(await row("Edits").allTextContents(), ["None", "Orc's Steady: 9"]);
    assert.equal(await row("Catalogue").count(), 0);
    assert.equal(await page.locator("iframe").count(), 2);

    const ids = [];
    for (const seed of [1, 2])
      ids.push(
        (await run("matrix", ["red.toml", "blue.csv"], { battles: 20, practice: 0, seed })).id,
      );
    await page.evaluate((hash) => void (window.location.hash = hash), `#/runs/${ids.join("/")}`);
    await page.getByRole("row", { name: /^Red, against an average list \d+% .* \d+%/ }).waitFor();
    for (const id of ids) await send("DELETE", `/api/runs/${id}/record`);
  });
  await serving([project], async ({ send }) => {
    const { runs } = (await send("GET", "/api/runs")).json;
    assert.deepEqual(
      runs.map(({ pinned }) => pinned),
      [false, true],
    );
  });
});
