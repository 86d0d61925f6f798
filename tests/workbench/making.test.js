// Making a game on the page: its rows, its specials and its scenarios.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root, until } from "../support/muster.js";
import { jsonIn, newProject, serving } from "../support/server.js";
import { cell, go, pick, press, resultOf, shows, type, working } from "../support/workbench.js";

const games = {
  flintloque: { effect: "melee", wording: "+2 Melee, when charging.", stat: "steady", count: "9" },
  baroque: { effect: "melee_dice", wording: /^\+2 .*, when charging\.$/, stat: "vbu", count: "6" },
};

const tab = (page, name) =>
  press(page.getByRole("group", { name: "Tables" }), new RegExp(`^${name}`));

async function nameIt(page, name) {
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function addRow(page, table, name) {
  await tab(page, table);
  await press(page, /^New /);
  await nameIt(page, name);
  await page.locator(".row-form").waitFor();
}

async function save(page, button, file) {
  await press(page, button);
  await press(page, /^Save$/);
  await page.getByText(`Saved ${file}`).waitFor();
}

for (const [system, { effect, wording, stat, count }] of Object.entries(games)) {
  test(`${system}: from an empty folder to the price list of a new faction, and back to it later`, async () => {
    const parent = newProject();
    const project = join(parent, "my-game");
    const invent = async (page) => {
      await press(page, "Start a project");
      await page.getByLabel("Rule system").selectOption(system);
      await press(page, /^Start$/);
      await page.getByText("Score of Red").waitFor();

      await addRow(page, "Specials", "Steam Vent");
      await type(page, "specials.steam-vent.points", "3");
      await type(page, `specials.steam-vent.${effect}`, "2");
      await page.getByText("When it applies, and to whom").click();
      await pick(page, "When", "charging");
      await page.locator(".meaning b").getByText(wording).waitFor();
      await press(page, "Take Charging off When");

      await addRow(page, "Troops", "Tin Soldiers, Mk. II");
      await page.getByText(/^It costs \d+ points/).waitFor();
      if (system === "flintloque") await page.getByText("More", { exact: true }).click();
      await type(page, `troops.tin-soldiers-mk-ii.${stat}`, "6");
      await addRow(page, "Factions", "The Clockwork");
      await page
        .locator(".meaning .problem", { hasText: "The Clockwork's Troops is missing" })
        .waitFor();
      await pick(page, "Troops", "tin-soldiers-mk-ii");
      await pick(page, "Options", "steam-vent");
      await tab(page, "Limits");
      await press(page, "New limit");
      await page.getByRole("dialog").getByLabel("Faction").selectOption("the-clockwork");
      await page.getByLabel("What is limited").selectOption("steam-vent");
      await press(page.getByRole("dialog"), "Add");
      await type(page, "factions.the-clockwork.limits.steam-vent.max", "12");
      await until(async () => (await page.locator(".problem").count()) === 0);
      assert.equal(await page.locator(".edits li").count(), 3);

      await go(page, "Lists");
      await page.getByLabel("Name", { exact: true }).fill("[WIP] Tin");
      await page.getByLabel("Faction").selectOption("the-clockwork");
      await page.getByLabel("Points limit").fill("1,000");
      await press(page, "Add Tin Soldiers, Mk. II");
      await page.getByLabel("How many").fill("99");
      await page.getByText("The first line's count must be").waitFor();
      await page.getByLabel("How many").fill(count);
      await pick(page, "Options of Tin Soldiers, Mk. II", "steam-vent");
      await page.getByText(`Steam Vent: it has ${count}`).waitFor();
      await page.getByText("of 1000 points").waitFor();
      await press(page, "Roster");
      await shows(page, "[WIP] Tin");
      assert.ok(!existsSync(join(project, "what-if.toml")));

      await go(page, "Lists");
      await save(page, /^Save/, "what-if.toml");
      await press(page, /^Save$/);
      await page.getByText("Saved wip-tin.toml").waitFor();
      await go(page, "Game");
      await save(page, "Save as a workbook", "my-game-edited.xlsx");
      await press(page, "Price list");
      await resultOf(page).getByRole("heading", { name: "The Clockwork" }).waitFor();
      await resultOf(page).getByText("Tin Soldiers, Mk. II").first().waitFor();

      await go(page, "Game");
      await tab(page, "Troops");
      await type(page, "troops.tin-soldiers-mk-ii.points", "43");
      await page.locator(".edits li").waitFor();
      await press(page, "Save the edits");
      await page.getByText("Saved my-game-edited.xlsx").waitFor();
      assert.deepEqual(
        (await page.getByLabel("First list").locator("option").allTextContents()).filter((text) =>
          /blue/i.test(text),
        ).length,
        2,
      );
      await type(page, "troops.tin-soldiers-mk-ii.points", "44");
      await go(page, "Lists");
      await until(() =>
        /=?"44".*#\/lists|#\/lists.*"44"/.test(
          readFileSync(join(project, ".muster/page/work.json"), "utf8"),
        ),
      );
    };
    await working([], invent, parent);
    const sheets = jsonIn(project, "check", "wip-tin.toml", "my-game-edited.xlsx#Red").files;
    assert.deepEqual(
      sheets.map(({ name }) => name),
      ["[WIP] Tin", "Red"],
    );

    const reopen = async (page) => {
      await press(page.getByRole("group", { name: "Projects" }), "my-game");
      await page.getByRole("heading", { name: "[WIP] Tin" }).waitFor();
      assert.equal(await page.locator(".catalogue select").inputValue(), "my-game-edited.xlsx");
      await go(page, "Game");
      assert.equal(await page.locator(".edited input").inputValue(), "44");
    };
    await working([], reopen, parent);
  });

  test(`${system}: a scenario is drawn by pointer and by keyboard, played and saved`, () => {
    const project = newProject(["--system", system]);
    return working([project], async (page) => {
      await go(page, "Scenario");
      const board = page.locator(".board");
      await board.waitFor();
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        press(page, "Picture of a map"),
      ]);
      await chooser.setFiles(join(root, "docs/viewer.png"));
      await board.locator("image").waitFor();

      const onScreen = (x, y) =>
        board.evaluate(
          (svg, at) => {
            const { x, y } = new DOMPoint(
              at[0],
              svg.viewBox.baseVal.height - at[1],
            ).matrixTransform(svg.getScreenCTM());
            return [x, y];
          },
          [x, y],
        );
      const drag = async (from, to) => {
        await page.mouse.move(...(await onScreen(...from)));
        await page.mouse.down();
        await page.mouse.move(...(await onScreen(...to)), { steps: 3 });
        await page.mouse.up();
      };
      await press(page, /^Wood$/);
      await drag([100, 30], [120, 50]);
      await page.getByRole("button", { name: "Remove Wood" }).waitFor();
      await drag([110, 35], [115, 35]);
      await drag([125, 50], [130, 60]);

      const keys = async (...all) => {
        for (const key of all) await page.keyboard.press(key);
      };
      await page.getByRole("button", { name: "Objective", exact: true }).press("Enter");
      await keys(
        "Shift+ArrowLeft",
        "Shift+ArrowLeft",
        "Shift+ArrowLeft",
        "ArrowDown",
        "Space",
        "ArrowRight",
      );
      await page.getByLabel("Objective's name").fill("Mill");
      await keys("Enter");
      await page.getByRole("button", { name: "Road", exact: true }).press("Enter");
      await keys("Space", "Shift+ArrowDown", "Space", "Enter", "Delete", "Control+z");
      await board.getByText("Road").waitFor();

      const seat = page.getByRole("region", { name: "The first seat" });
      await press(seat, "Add a goal");
      await seat.getByLabel("Objective").selectOption("Mill");
      await seat.getByLabel("Victory points").fill("many");
      await keys("Enter");
      await page.getByText("The first seat's first goal's points must be").waitFor();
      await seat.getByLabel("Victory points").fill("3");
      await keys("Enter");
      await seat.getByText("Hold Mill at the end of the battle, for 3 victory points.").waitFor();

      await press(page, "Fair odds");
      await page
        .getByText(/even at \d\.\d\d to 1 \(.*That is a first answer/)
        .waitFor({ timeout: 120_000 });
      await press(page, "Cancel");
      await press(page, "Watch a battle");
      await shows(page, "in My scenario");
      await resultOf(page).locator(".objective", { hasText: "Mill" }).waitFor();

      await go(page, "Scenario");
      await save(page, "Save the scenario", "my-scenario.toml");
      const text = readFileSync(join(project, "my-scenario.toml"), "utf8");
      for (const part of [
        "polygon = [[105, 30], [125, 30], [130, 60], [105, 50]]",
        'name = "Mill"\nat = [96, 49]',
        "line = [[95, 49], [95, 39]]",
      ])
        assert.ok(text.includes(part), text);
      assert.equal(
        jsonIn(project, "check", "my-scenario.toml", "--catalogue", "catalogue.toml").files.length,
        1,
      );
    });
  });
}

test("a new troop has the formula's price at once, which follows its stats", () =>
  working([], async (page) => {
    const estimate = async () =>
      Number((await page.locator(".meaning b").textContent()).match(/\d+/)[0]);
    await press(page, "Edit orc-line");
    const plain = await estimate();
    await press(page, "Copy");
    await nameIt(page, "Big Orcs");
    await page.getByRole("heading", { name: "big-orcs" }).waitFor();
    assert.equal(await estimate(), plain);
    await cell(page, "troops.big-orcs.race").selectOption("ogre");
    await until(async () => (await estimate()) > plain);
    await press(page, "Use that price");
    await page.getByText(`It costs ${await estimate()} points.`).waitFor();
  }));

test("a list that names a troop which has been renamed can be opened and mended", () => {
  const project = newProject([]);
  return working([project], async (page) => {
    await press(page, "Edit orc-scouts");
    await press(page, "Rename");
    await page.getByText(/must then be changed: Red\./).waitFor();
    await nameIt(page, "Orc Runners");
    await go(page, "Lists");
    await page.getByLabel("Start from").selectOption("red.toml");
    await page.locator(".builder .problems", { hasText: "orc-scouts" }).waitFor();
    await press(page, /^Remove orc-scouts/);
    await press(page, "Add Orc Runners");
    await page.locator(".limits .met", { hasText: "Orc Runners" }).waitFor();
  });
});

test("every row of every table can be copied, renamed and removed, and what names it follows", () =>
  serving([], async ({ send }) => {
    const change = async (catalogue, asked) => {
      const { status, json } = await send("POST", "/api/rows", { catalogue, change: asked });
      assert.equal(status, 200, JSON.stringify([asked, json]));
      return json.edits.map(({ key, value }) => `${key}=${value}`);
    };
    for (const catalogue of ["valon", "pike-and-shot"]) {
      const read = async (set) => (await send("POST", "/api/game", { catalogue, set })).json;
      const prices = (game) => game.choices?.troops.map(({ points }) => points).sort();
      const before = await read([]);
      for (const { key: table, rows, naming } of before.tables.filter(
        (each) => each.naming.length === 1,
      )) {
        assert.equal(naming[0].label, "Name");
        for (const { names: from } of [rows[0], rows.at(-1)]) {
          const set = await change(catalogue, { do: "rename", table, from, to: ["Some Other"] });
          const after = await read(set);
          // These rows mean what they do by their names.
          if (!["reputations", "fitted_formula"].includes(table))
            assert.deepEqual(prices(after), prices(before), set.join("\n"));
          assert.deepEqual(
            after.edits.map(({ key, value }) => `${key}=${value}`),
            set,
          );
          const copy = await change(catalogue, { do: "copy", table, from, to: ["Twin"] });
          assert.ok(copy[0].startsWith(`${table}.twin={`), copy[0]);
          assert.ok(
            copy.slice(1).every((edit) => /^factions\..*\.troops=.* \+ twin$/.test(edit)),
            copy.join("\n"),
          );
        }
      }
    }
    const removal = await change("valon", { do: "remove", table: "troops", from: ["orc-rifles"] });
    assert.ok(removal.includes("troops.orc-rifles=none"));
    assert.deepEqual(
      removal.filter((edit) => /=.*orc-rifles/.test(edit)),
      [],
    );
    assert.ok((await send("POST", "/api/game", { catalogue: "valon", set: removal })).json.choices);
    for (const to of ["Orc line", "none", "+"]) {
      const { status } = await send("POST", "/api/rows", {
        catalogue: "valon",
        change: { do: "add", table: "troops", to },
      });
      assert.equal(status, 400, to);
    }
  }));

test("every shipped scenario plays the same battles once the editor has read it", () => {
  const project = newProject();
  return serving([project], async ({ send }) => {
    const { inputs } = (await send("GET", "/api/project")).json;
    const sides = { flintloque: ["valon", "orc-redcoats"], baroque: ["pike-and-shot", "swedish"] };
    writeFileSync(join(project, "convoy.toml"), readFileSync(join(root, "examples/convoy.toml")));
    for (const { name, system } of [
      ...inputs.filter(({ kind }) => kind === "scenario"),
      { name: "convoy.toml", system: "flintloque" },
    ]) {
      const [catalogue, list] = sides[system];
      const { drawn } = (await send("POST", "/api/scenario", { catalogue, from: name })).json;
      const { scenario, set } = (await send("POST", "/api/scenario", { catalogue, drawn })).json;
      assert.equal(
        (await send("POST", "/api/files", { catalogue, drawn, file: "drawn.toml", replace: true }))
          .status,
        200,
      );
      const events = (...flags) =>
        jsonIn(project, "replay", list, list, "--commander", "rush", "--scenario", ...flags).events;
      assert.deepEqual(events("drawn.toml"), events(name), name);
      assert.deepEqual(
        events(scenario, ...set.flatMap((each) => ["--set", each])),
        events(name),
        name,
      );
    }
  });
});
