// Holds real output to the published JSON Schema.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import Ajv from "ajv/dist/2020.js";

import { jsonOf, root } from "../support/muster.js";

// The schema allows new keys. This copy does not, so that every key that is printed is described.
const schema = JSON.parse(
  readFileSync(join(root, "docs/result.schema.json"), "utf8"),
  (key, value) => (value?.type === "object" ? { ...value, unevaluatedProperties: false } : value),
);
const validate = new Ajv({ strictTypes: false }).compile(schema);

const games = [
  {
    catalogue: "valon",
    a: "orc-redcoats",
    b: "elf-cavalry",
    foot: "orc-line",
    horse: "elf-hussars",
    open: "open-field",
    ground: "held-position",
  },
  {
    catalogue: "pike-and-shot",
    a: "swedish",
    b: "imperial",
    foot: "dragoons",
    horse: "croats",
    open: "open-plain",
    ground: "hedgerows",
  },
];
const lines = games.flatMap(({ catalogue, a, b, foot, horse, open, ground }) => [
  `duel ${a} ${b} --battles 2`,
  `duel ${a} ${b} --battles 20 --scenario ${open},${ground}`,
  `replay ${a} ${b} --scenario ${ground} --practice 32`,
  `replay ${a} ${b} --practice 0`,
  `matrix ${a} ${b} --battles 20 --vary commander=rush --scenario ${open},${ground}`,
  `compare ${foot} ${horse} --battles 20 --catalogue ${catalogue}`,
  `price --battles 4 --catalogue ${catalogue}`,
  `price --battles 4000 --vary commander=rush --catalogue ${catalogue}`,
  `balance --battles 3000 --catalogue ${catalogue}`,
  `diff ${catalogue} ${catalogue} ${a} ${b} --battles 2`,
  `sweep ${a} ${b} --battles 20 --vary first.points=200,300,600`,
  `sweep ${a} ${a} --battles 60 --vary first.units.2.count=3..9:2`,
  `tune --from ${a} --against ${b} --battles 600`,
  `tune --points 400 --against ${b} --battles 600`,
  `train ${a} ${b} --battles 80`,
  `train --battles 80 --catalogue ${catalogue}`,
  `odds shot --firer ${foot} --target ${horse} --range 10 --catalogue ${catalogue}`,
  `odds melee --attacker ${horse} --defender ${foot} --charge --catalogue ${catalogue}`,
  `report ${a} ${b} --battles 20`,
  `check ${catalogue} ${a} ${ground}`,
  `roster ${a} ${b}`,
  `export ${catalogue}`,
  ...["troops", "specials", "factions", "rules", "weights", "features"].map(
    (topic) => `list ${topic} --catalogue ${catalogue}`,
  ),
]);
// An @ stands for the folder of examples.
lines.push(
  "list",
  "duel ogre-storming-party elf-voltigeurs --battles 600",
  "train --tactics --battles 80",
  "check bold",
  "check @convoy.toml foragers",
  "duel orc-redcoats elf-cavalry --scenario crossroads,@convoy.toml --battles 20",
  "diff @catalogue.toml @variant.toml @orcs.toml @elves.csv --battles 20",
  "playtests @playtests.csv --battles 20",
  "balance --catalogue @supplement.toml --hold inherited --battles 12000 --practice 16",
  "report @orcs.toml @warren.toml --catalogue @supplement.toml --battles 60",
  "bench --battles 2",
  "check @warren.toml @supplement.toml",
  "duel @warren.toml @warren.toml --battles 20",
  "replay @warren.toml @warren.toml --scenario @relief.toml --battles 2",
  "odds melee --attacker the-count --defender bats --moved --catalogue @graveyard.toml",
  "odds shot --firer ghoul-lurkers --target ghoul-sapper --range 3 --catalogue @graveyard.toml",
  "compare dwarf-line dwarf-master-gunner --battles 20",
  "odds shot --firer halfling-gamekeeper,elf-line,orc-line --target elf-hussars --range 10,200 --target-state shaken",
  "odds melee --attacker goblin-cutthroats,orc-line --defender elf-line --defender-state wounded",
  "odds shot --firer salvee-brigade,guns --target foot --range 5..15:5 --catalogue pike-and-shot",
  "odds melee --attacker trotters,reiters --defender trotters --charge --catalogue pike-and-shot",
);

const wordsOf = (line) => line.split(" ").map((word) => word.replace("@", join(root, "examples/")));
for (const line of lines) {
  test(line, () => assert.ok(validate(jsonOf(wordsOf(line))), JSON.stringify(validate.errors)));
}

test("every command in the schema is tried", () => {
  const tried = new Set(lines.map((line) => line.split(" ")[0]));
  assert.deepEqual(tried, new Set(schema.properties.command.enum));
});

test("a missing key, a wrong type and an undescribed key are all caught", () => {
  const result = jsonOf(lines[0].split(" "));
  for (const spoil of [
    (copy) => delete copy.sides[1].score.low,
    (copy) => (copy.verdict = "close"),
    (copy) => (copy.sides[0].luck = 1),
  ]) {
    const copy = structuredClone(result);
    spoil(copy);
    assert.equal(validate(copy), false);
  }
});
