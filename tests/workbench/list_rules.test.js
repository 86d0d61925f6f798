// The list builder offers allies, swaps and each troop's own options, and checks limits by points.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { until } from "../support/muster.js";
import { newProject, serving } from "../support/server.js";
import { go, pick, press, working } from "../support/workbench.js";

const catalogue = `
extends = "valon"
troops.orc-militia.options = ["sword"]
[factions.orcs]
options = ["rifle for musket"]
allies = ["elves"]
allies_share = 25
`;

test("a line is offered only what it can take, and what would change it", () => {
  const project = newProject([]);
  writeFileSync(
    join(project, "more.toml"),
    `extends = "catalogue.toml"
     specials.lance = { points = 3, melee = 2, when = ["charging"] }
     weapons.cudgel = { points = 1 }
     factions.orcs.options = ["veteran", "heroic", "professional", "steady-aim", "lance", "cudgel", "pistol"]`,
  );
  return serving([project], async ({ send }) => {
    const units = ["orc-line+leader", "orc-line", "orc-scouts+steady-aim"].map((troop) => ({
      troop,
    }));
    const { json } = await send("POST", "/api/list", {
      catalogue: "more.toml",
      list: { faction: "orcs", units },
    });
    assert.deepEqual(
      json.lines.map(({ options }) => options.map(({ name }) => name)),
      [
        ["veteran", "heroic", "steady-aim", "pistol"],
        ["veteran", "steady-aim", "pistol"],
        ["pistol"],
      ],
    );
  });
});

test("a list is built with allies, swaps and a troop's own options", () => {
  const project = newProject([]);
  writeFileSync(join(project, "catalogue.toml"), catalogue);
  return working([project], async (page) => {
    const offered = (title) =>
      page
        .getByRole("combobox", { name: `Options of ${title}` })
        .locator("option")
        .allTextContents();
    await go(page, "Lists");
    await page.getByLabel("Faction").selectOption("orcs");
    for (const troop of ["Orc Line", "Orc Militia", "Elf Line"])
      await press(page, new RegExp(`^Add ${troop}$`));
    await page.locator(".limits .unmet", { hasText: "25% of its points in allies" }).waitFor();
    assert.deepEqual(await offered("Orc Line"), [
      "Choose an option",
      "Rifle in place of Musket (7)",
    ]);
    assert.deepEqual(await offered("Orc Militia"), ["Choose an option", "Sword (5)"]);
    const offersHeroic = async () =>
      (await offered("Elf Line")).some((option) => option.startsWith("Heroic"));
    assert.ok(!(await offersHeroic()));
    await page.getByLabel("leader", { exact: true }).last().check();
    await until(offersHeroic);
    assert.equal(await page.getByLabel("Add Dwarf Line").count(), 0);

    await page.getByRole("combobox", { name: "Options of Orc Line" }).press("ArrowDown");
    assert.equal(await page.locator(".chip").count(), 0);
    await pick(page, "Options of Orc Line", "rifle-for-musket");
    await page.getByLabel("Take Rifle in place of Musket off Orc Line").waitFor();
    await page.getByLabel("How many Orc Line").fill("6");
    await page.getByLabel("How many Orc Line").blur();
    await page.locator(".limits .met", { hasText: "25% of its points in allies" }).waitFor();
  });
});
