// What a program gets from the run routes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";

import { until } from "../support/muster.js";
import { newProject, printedIn, serving } from "../support/server.js";

const lists = ["red.toml", "blue.csv"];
const catalogue = "catalogue.toml";

/** The text of all of a workbook's parts. */
function unzipped(zip) {
  const parts = [];
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const start = at + 30 + zip.readUInt16LE(at + 26) + zip.readUInt16LE(at + 28);
    at = start + zip.readUInt32LE(at + 18);
    parts.push(inflateRawSync(zip.subarray(start, at)));
  }
  return parts.join("");
}

test("every command gives the bytes that its equivalent command prints", () => {
  const project = newProject([]);
  writeFileSync(
    join(project, "new one.toml"),
    `extends = "${catalogue}"\n[races.orc]\nsteady = 6\n`,
  );
  writeFileSync(join(project, "games.csv"), "first,second,winner\nred.toml,blue.csv,first\n");
  const requests = [
    [
      "duel",
      lists,
      {
        battles: 40,
        seed: 7,
        set: ["races.orc.steady=5", "scenario.turns=6"],
        commander: ["bold", "cautious"],
      },
    ],
    ["replay", ["red.toml", "8 elf-line"], { battle: 3, battles: 20 }],
    ["matrix", lists, { battles: 20, scenario: ["scenario.toml", "open-field"] }],
    ["compare", ["orc-line", "elf-line"], { catalogue, battles: 10 }],
    ["price", [], { catalogue, battles: 400, firmness: false }],
    ["balance", [], { catalogue, battles: 400 }],
    ["sweep", lists, { battles: 10, vary: "races.orc.steady=3..5" }],
    ["tune", [], { against: lists, points: 300, battles: 400, "no-options": true }],
    ["train", lists, { battles: 200 }],
    ["diff", [catalogue, "new one.toml", ...lists], { battles: 10 }],
    ["playtests", ["games.csv"], { battles: 10 }],
    ["odds", ["shot"], { catalogue, firer: "orc-line", target: "elf-line", range: 20 }],
    ["odds", ["shot"], { firer: ["2 orc-line", "orc-rifles"], target: "elf-line", range: [9, 20] }],
    ["check", lists, {}],
    ["roster", ["red.toml"], {}],
    ["export", [catalogue], {}],
    ["list", ["rules"], {}],
    ["report", lists, { battles: 10 }],
  ];
  return serving([project], async ({ run, result }) => {
    for (const request of requests) {
      const { id, state, done, total, command_line: line, formats } = await run(...request);
      assert.deepEqual([state, done], ["done", total], line);
      const printed = (flags) =>
        execFileSync("sh", ["-c", `${line.replace(/^muster/, '"$MUSTER"')} --quiet ${flags}`], {
          cwd: project,
          maxBuffer: 1 << 26,
        });
      for (const format of ["text", "json", "csv", "html"])
        assert.ok(
          (await result(id, format)).bytes.equals(printed(`--format ${format}`)),
          `${line}: ${format}`,
        );
      const saved = formats.includes("toml") ? `${request[0].replace(/e$/, "")}ed.toml` : undefined;
      printed(`--output .out.xlsx ${saved ? `--write ${saved}` : ""}`);
      assert.ok(
        (await result(id, "xlsx")).bytes.equals(readFileSync(join(project, ".out.xlsx"))),
        line,
      );
      assert.equal(
        saved !== undefined,
        ["price", "balance", "tune", "train", "report"].includes(request[0]),
      );
      if (saved)
        assert.equal(
          String((await result(id, "toml")).bytes),
          readFileSync(join(project, saved), "utf8"),
        );
    }
  });
});

test("every result that is made with edits names them, in every format", () => {
  const project = newProject([]);
  const claim = "Prices balanced by Muster 1.0.0 for lists of 400 points";
  writeFileSync(join(project, "fair.toml"), `extends = "${catalogue}"\nsource = "${claim}"\n`);
  writeFileSync(join(project, "renamed.toml"), 'extends = "fair.toml"\nname = "Renamed"\n');
  writeFileSync(join(project, "typed.toml"), 'extends = "fair.toml"\ntroops.orc-line.points = 3\n');
  const price = "troops.orc-line.points=3";
  const edited = { catalogue: "fair.toml", set: [price] };
  const battles = 4;
  return serving([project], async ({ run, result, send }) => {
    const textOf = async (id, format) => {
      const { bytes } = await result(id, format);
      return (format === "xlsx" ? unzipped(bytes) : String(bytes)).replaceAll("&#61;", "=");
    };
    await send("POST", "/api/files", { ...edited, file: "saved.toml" });
    const house = "House values, not the publisher's tables";
    for (const [options, source] of [
      [{ catalogue: "renamed.toml" }, `${claim}; over: ${house}`],
      [edited, `Edited: ${price}; over: ${house}`],
      [{ catalogue: "saved.toml" }, `Edited in Muster's workbench; over: ${house}`],
      [{ catalogue: "typed.toml" }, house],
    ]) {
      const { id } = await run("export", [], options);
      assert.equal((await result(id, "json")).json.files[0].source, source);
    }
    for (const [command, operands, options] of [
      ["export"],
      ["roster", ["red.toml"]],
      ["check", ["red.toml"]],
      ["replay", lists, { battles }],
      ["odds", ["shot"], { firer: "orc-line", target: "elf-line", range: 20 }],
      ["duel", lists, { battles }],
      ["report", lists, { battles }],
      ["price", [], { battles: 400 }],
      ["train", lists, { battles: 200 }],
    ]) {
      const { id, formats } = await run(command, operands, { ...edited, ...options });
      assert.ok(formats.length >= 5, command);
      for (const format of formats) {
        const text = await textOf(id, format);
        assert.ok(text.includes(price), `${command}: ${format}`);
        assert.doesNotMatch(text, /Prices\s+balanced\s+by/, `${command}: ${format}`);
      }
    }
  });
});

test("an answer that is saved under any name is the file that --write makes under it", () => {
  const project = newProject([]);
  return serving([project], async ({ run, send }) => {
    for (const request of [
      ["tune", [], { against: "red.toml", points: 300, battles: 400 }],
      ["train", lists, { battles: 200 }],
    ]) {
      const { id, command_line: line } = await run(...request);
      const file = `my-${request[0]}.toml`;
      await send("POST", "/api/files", { run: id, file });
      const saved = readFileSync(join(project, file), "utf8");
      printedIn(project, ...line.split(" ").slice(1), "--write", file);
      assert.equal(saved, readFileSync(join(project, file), "utf8"));
    }
  });
});

test("a study that waits its turn plays its files as they were when it was asked for", () => {
  const project = newProject([]);
  return serving([project], async ({ send, start, finish }) => {
    const first = await start("duel", ["orc-redcoats", "elf-cavalry"], {
      battles: 1e9,
      practice: 0,
    });
    const waiting = await start("duel", lists, { battles: 2 });
    renameSync(join(project, "blue.csv"), join(project, "green.csv"));
    await send("DELETE", `/api/runs/${first}`);
    assert.equal((await finish(waiting)).state, "done");
  });
});

test("a study that fails says why, and the next one runs", () => {
  const project = newProject([]);
  // Every list must have both auras, and they clash. Only drawing lists shows it.
  const troop = 'race = "orc", type = "regular", experience = "average"';
  writeFileSync(
    join(project, "rivals.toml"),
    `extends = "valon"
remove = ["troops", "factions"]
specials.low = { aura = 10, rules = { light_cover_penalty = 10 } }
specials.high = { aura = 10, rules = { light_cover_penalty = 30 } }
troops.a = { ${troop}, specials = ["low"] }
troops.b = { ${troop}, specials = ["high"] }
factions.both = { troops = ["a", "b"], limits = { a = { min = 1 }, b = { min = 1 } } }
`,
  );
  return serving([project], async ({ run }) => {
    const { state, problems } = await run("train", [], { catalogue: "rivals.toml", battles: 100 });
    assert.equal(state, "failed");
    assert.match(problems[0].message, /no two legal lists/);
    assert.equal((await run("duel", lists, { battles: 2 })).state, "done");
  });
});

test("the history survives a restart, with what was cut short", async () => {
  const project = newProject(["--system", "baroque"]);
  let before;
  await serving([project], async ({ run, start, status }) => {
    before = [
      await run("duel", lists, { battles: 10 }),
      await start("duel", lists, { battles: 1e9, practice: 0 }),
      await start("duel", lists),
    ];
    await until(async () => (await status(before[1])).done > 0);
  });
  await serving([project], async ({ status, result }) => {
    assert.deepEqual(await status(before[0].id), before[0]);
    assert.ok(
      (await result(before[0].id, "text")).bytes.equals(
        printedIn(project, "duel", ...lists, "--battles", "10"),
      ),
    );
    for (const id of before.slice(1)) assert.equal((await status(id)).state, "cancelled");
  });
});

test("1,000 runs leave its memory flat, and its history at its limit", () => {
  const project = newProject([]);
  return serving([project], async ({ send, start, finish, pid }) => {
    const megabytes = () =>
      readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1] / 1024;
    const ids = [];
    let settled;
    while (ids.length < 1000) {
      ids.push(await start("duel", lists, { battles: 2, seed: ids.length }));
      if (ids.length % 25 === 0) await finish(ids.at(-1));
      if (ids.length === 300) settled = megabytes();
    }
    assert.ok(megabytes() < settled + 5, `from ${settled} MB to ${megabytes()} MB`);
    assert.deepEqual(
      (await send("GET", "/api/runs")).json.runs.map(({ id }) => id),
      ids.slice(-200).reverse(),
    );
    assert.equal(readdirSync(join(project, ".muster", "history")).length, 200 * 6);
  });
});

for (const [name, flags] of [
  ["valon"],
  ["pike-and-shot"],
  ["catalogue.xlsx", ["--workbook"]],
  [catalogue, ["--system", "baroque"]],
]) {
  test(`${name}: each cell's key sets that very cell, and a slip there is shown there`, () =>
    serving([newProject(flags)], async ({ send }) => {
      const tablesWith = async (set) =>
        (await send("POST", "/api/game", { catalogue: name, set })).json.tables;
      const cellsOf = (tables) => tables.flatMap(({ rows }) => rows.flatMap((row) => row.cells));
      const tables = await tablesWith([]);
      // The first value of each column, and each value of a table that has only one.
      const samples = tables.flatMap(({ columns, rows }) =>
        columns.length === 1
          ? rows.map((row) => row.cells[0]).filter(({ text }) => text)
          : columns.flatMap(
              (column, at) =>
                (column.editable && rows.find((row) => row.cells[at].text)?.cells[at]) || [],
            ),
      );
      assert.ok(samples.length > 40);
      const texts = (cells) => cells.map(({ key, text, problems }) => [key, text, problems]);
      assert.deepEqual(
        texts(cellsOf(await tablesWith(samples.map(({ key, text }) => `${key}=${text}`)))),
        texts(cellsOf(tables)),
      );
      for (const { key } of samples.filter(({ text }) => /^-?[\d.]+$/.test(text))) {
        const faulty = cellsOf(await tablesWith([`${key}=slip`])).filter((cell) => cell.problems);
        assert.ok(
          faulty.some((cell) => cell.key === key && cell.text === "slip"),
          key,
        );
      }
    }));
}

test("a workbook's scenarios are offered by their sheets", () => {
  const project = newProject();
  printedIn(project, "export", "--scenario", "encounter,break-out", "--output", "game.xlsx");
  return serving([project], async ({ send }) => {
    const { inputs } = (await send("GET", "/api/project")).json;
    assert.deepEqual(
      inputs.filter(({ shipped }) => !shipped).map(({ name, kind }) => `${kind} ${name}`),
      ["catalogue game.xlsx", "scenario game.xlsx#Encounter", "scenario game.xlsx#Break Out"],
    );
  });
});
