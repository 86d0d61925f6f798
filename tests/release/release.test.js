// Holds the program to what each release offered and stored. Its folder in tests/fixtures/ has files
// that the release wrote, and `offered.json`, which lists its flags, names and keys.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, readdirSync } from "node:fs";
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

const runIn = (cwd, words) => spawnSync(process.env.MUSTER, words, { cwd, encoding: "utf8" });

/** For a release whose `offered.json` does not say which commands wrote its files. */
const answersIn = (systems) =>
  systems.flatMap((system) =>
    [
      "price --catalogue catalogue.toml --battles 600 --write priced.toml",
      "tune --from red.toml --against blue.csv --battles 400 --write tuned.toml",
    ].map((line) => ({ folder: system, line })),
  );

/** A fresh copy of the folder in which a command wrote the file that its line ends with. */
function copyFor(release, output) {
  const cwd = mkdtempSync(join(folder, "again-"));
  cpSync(join(fixtures, release, output.folder), cwd, { recursive: true });
  const words = output.line.split(" ");
  const file = join(cwd, words.at(-1));
  return { cwd, words, file, before: readFileSync(file) };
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
        // A replay has no --battles in these lines, so it would practise in full.
        lines.flatMap((line) =>
          pathsOf(jsonOf(line.replace(/^replay /, "$&--practice 16 ").split(" "))),
        ),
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

  test(`${release}: a checkpoint keeps its battles, and the run says that it starts afresh`, () => {
    const headerBytes = 48;
    for (const line of offered.checkpoints) {
      const words = line.split(" ");
      const file = join(folder, release, "checkpoints", `${words[0]}.checkpoint`);
      const stored = readFileSync(file).subarray(headerBytes);
      const first = runIn(folder, [...words, "--checkpoint", file]);
      assert.match(first.stderr, /another build.* starts afresh/);
      assert.equal(first.stdout, muster(...words));
      assert.ok(readFileSync(file).includes(stored), line);
      const second = runIn(folder, [...words, "--checkpoint", file]);
      assert.match(second.stderr, /resuming from/);
      assert.doesNotMatch(second.stderr, /afresh/);
    }
  });

  const outputs = offered.outputs ?? answersIn(Object.keys(offered.files));

  test(`${release}: a command runs again over its own output, and loses no answer`, () => {
    for (const output of outputs) {
      const { cwd, words, file, before } = copyFor(release, output);
      const again = runIn(cwd, words);
      assert.equal(again.status, 0, again.stderr);
      if (words.includes("--write")) assert.deepEqual(readFileSync(`${file}.bak`), before);
    }
  });

  test(`${release}: an input that it wrote is not replaced once a person has added to it`, () => {
    for (const output of outputs.filter(({ line }) => /\.toml$|^roster/.test(line))) {
      const { cwd, words, file, before } = copyFor(release, output);
      appendFileSync(file, "# Mine\n");
      assert.match(runIn(cwd, words).stderr, /would replace.*--force/, output.line);
      assert.equal(readFileSync(file, "utf8"), `${before}# Mine\n`);
    }
  });
}
