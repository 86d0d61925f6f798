// Holds the program to what each release offered and stored. Its folder in tests/fixtures/ has files
// that the release wrote, and `offered.json`, which lists its flags, names and keys.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, jsonOf, muster, root } from "../support/muster.js";
import { serving } from "../support/server.js";

/** The dotted path of every key in a JSON value. The items of a list share its path. */
function pathsOf(value, prefix = "") {
  if (Array.isArray(value)) return value.flatMap((item) => pathsOf(item, prefix));
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    prefix + key,
    ...pathsOf(inner, `${prefix}${key}.`),
  ]);
}

function assertKept(released, present) {
  const now = new Set(present);
  assert.ok(released.length > 0);
  assert.deepEqual(
    released.filter((name) => !now.has(name)),
    [],
  );
}

/** `present`, without the keys that `released` did not have. */
function cutTo(released, present) {
  if (Array.isArray(present)) return present.map((item, at) => cutTo(released?.[at], item));
  if (!released || !present || typeof released !== "object") return present;
  return Object.fromEntries(
    Object.keys(released).map((key) => [key, cutTo(released[key], present[key])]),
  );
}

function assertSameMeaning(files) {
  const now = jsonOf(["check", ...files.map(({ file }) => file)]).files;
  assert.deepEqual(cutTo(files, now), files);
}

const extensionOf = (format) => (format === "text" ? "txt" : format);

/** The runs and files that the release's workbench left in `project`, and its routes for programs. */
function testWorkbench(release, project, offered) {
  test(`${release}: the workbench opens its history, and knows the files that it saved`, () =>
    serving([project], async ({ send, status, result }) => {
      const listed = (await send("GET", "/api/runs")).json.runs.map(({ id }) => id);
      assertKept(offered.runs, listed);
      for (const id of offered.runs) {
        const stored = (extension) =>
          readFileSync(join(fixtures, release, "workbench/.muster/history", `${id}.${extension}`));
        const record = JSON.parse(stored("run"));
        assert.deepEqual(cutTo(record, await status(id)), record);
        for (const format of record.formats)
          assert.deepEqual((await result(id, format)).bytes, stored(extensionOf(format)));
      }
      const replace = async (file) => {
        const bytes = readFileSync(join(project, file));
        return (await send("PUT", `/api/files?file=${file}&replace=true`, bytes)).status;
      };
      for (const file of offered.saved) assert.equal(await replace(file), 200, file);
      assert.equal(await replace("red.toml"), 409);
    }));

  test(`${release}: the workbench keeps its routes for programs`, () =>
    serving([project], async ({ send, finish, result }) => {
      const { id } = (await send("POST", "/api/runs", offered.request)).json;
      const run = await finish(id);
      assert.equal(run.state, "done");
      assertKept(offered.run_keys, Object.keys(run));
      for (const format of offered.formats) assert.equal((await result(id, format)).status, 200);
      assert.equal((await result(id, "toml")).status, 409);
      assert.equal((await send("DELETE", `/api/runs/${id}`)).status, 200);
      const refusal = await send("POST", "/api/runs", { ...offered.request, operands: [] });
      assert.equal(refusal.status, 400);
      assertKept(offered.problem_keys, Object.keys(refusal.json.problems[0]));
    }));
}

const fixtures = join(root, "tests/fixtures");
for (const release of readdirSync(fixtures).filter((name) => name.startsWith("release-"))) {
  cpSync(join(fixtures, release), join(folder, release), { recursive: true });
  const offered = JSON.parse(readFileSync(join(fixtures, release, "offered.json"), "utf8"));

  test(`${release}: every command keeps its flags`, () => {
    for (const [command, flags] of Object.entries(offered.flags)) {
      assertKept(flags, muster(command, "--help").match(/(?<=^ {2})--[a-z-]+/gm));
    }
  });

  test(`${release}: every shipped name, rule key and weight is still there`, () => {
    for (const { line, key, names } of offered.names) {
      assertKept(
        names,
        jsonOf(line.split(" "))[key].map((entry) => entry.item ?? entry.name),
      );
    }
  });

  test(`${release}: every JSON key is still printed`, () => {
    for (const { lines, keys } of offered.results) {
      assertKept(
        keys,
        lines.flatMap((line) => pathsOf(jsonOf(line.split(" ")))),
      );
    }
  });

  // Some keys are printed only when a battle or a fit goes a certain way.
  test(`${release}: every key of its schema is still described`, () => {
    const paths = pathsOf(JSON.parse(readFileSync(join(root, "docs/result.schema.json"), "utf8")));
    assertKept(
      offered.schema_keys,
      paths.flatMap((path) => path.split(".")),
    );
  });

  test(`${release}: its files open with the same meaning, and play`, () => {
    for (const [system, files] of Object.entries(offered.files)) {
      assertSameMeaning(files);
      const own = (file) => join(release, system, file);
      const flags = [
        "--catalogue",
        own("priced.toml"),
        "--scenario",
        own("scenario.toml"),
        "--commander",
        own("commander.toml"),
      ];
      assert.equal(
        jsonOf(["duel", own("tuned.toml"), own("blue.csv"), ...flags, "--battles", "2"]).battles,
        2,
      );
    }
    offered.more_files?.forEach(assertSameMeaning);
  });

  if (offered.workbench)
    testWorkbench(release, join(folder, release, "workbench"), offered.workbench);

  test(`${release}: a checkpoint opens for the command that wrote it, and for no other`, () => {
    for (const line of offered.checkpoints) {
      const words = line.split(" ");
      const saved = [
        ...words,
        "--checkpoint",
        join(release, "checkpoints", `${words[0]}.checkpoint`),
      ];
      const other = spawnSync(process.env.MUSTER, [...saved, "--set", "scenario.turns=3"], {
        cwd: folder,
      });
      assert.equal(other.status, 2);
      assert.match(other.stderr.toString(), /is of another study \([^;]*set: [^;]*\)/);
      assert.equal(muster(...saved), muster(...words));
    }
  });
}
