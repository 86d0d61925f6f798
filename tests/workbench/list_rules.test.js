// The list builder offers allies, swaps and each troop's own options, and checks limits by points.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { newProject } from "../support/server.js";
import { go, press, working } from "../support/workbench.js";

const catalogue = `
extends = "valon"
troops.orc-militia.options = ["sword"]
[factions.orcs]
options = ["rifle for musket"]
allies = ["elves"]
allies_share = 25
`;

test("a list is built with allies, swaps and a troop's own options", () => {
  const project = newProject([]);
  writeFileSync(join(project, "catalogue.toml"), catalogue);
  return working([project], async (page) => {
    const offered = (title) =>
      page.getByLabel(`Options of ${title}`).locator("option").allTextContents();
    await go(page, "Lists");
    await page.getByLabel("Faction").selectOption("orcs");
    for (const troop of ["Orc Line", "Orc Militia", "Elf Line"])
      await press(page, new RegExp(`^Add ${troop}$`));
    await page.locator(".limits .unmet", { hasText: "25% of its points in allies" }).waitFor();
    assert.deepEqual(await offered("Orc Line"), ["Add an option", "Rifle in place of Musket (7)"]);
    assert.deepEqual(await offered("Orc Militia"), ["Add an option", "Sword (5)"]);
    assert.ok((await offered("Elf Line")).some((option) => option.startsWith("Heroic")));
    assert.equal(await page.getByLabel("Add Dwarf Line").count(), 0);

    await page.getByLabel("Options of Orc Line").selectOption("rifle-for-musket");
    await page.getByLabel("Take Rifle in place of Musket off Orc Line").waitFor();
    await page.getByLabel("How many Orc Line").fill("6");
    await page.getByLabel("How many Orc Line").blur();
    await page.locator(".limits .met", { hasText: "25% of its points in allies" }).waitFor();
  });
});
