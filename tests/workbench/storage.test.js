// What the server keeps: through a full history, a signal, a crash, and a second server.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, until } from "../support/muster.js";
import { newProject, serving } from "../support/server.js";

const lists = ["red.toml", "blue.csv"];
const endless = { battles: 1e9, practice: 0 };
const historyOf = (project) => join(project, ".muster", "history");
const idsOn = async ({ send }) => (await send("GET", "/api/runs")).json.runs.map(({ id }) => id);
const saveOn = ({ send }, file, set, replace = false) =>
  send("POST", "/api/files", { catalogue: "catalogue.toml", set, file, replace });

/** Gives the project a history of runs that played so many battles. Returns their ids, oldest first. */
function writeHistory(project, battles, bytes) {
  mkdirSync(historyOf(project), { recursive: true });
  return battles.map((done, at) => {
    const id = at.toString(16).padStart(18, "0");
    const request = { command: done > 0 ? "duel" : "replay", operands: lists };
    const record = { format: 1, state: "done", request, done, bytes };
    writeFileSync(join(historyOf(project), `${id}.run`), JSON.stringify(record));
    return id;
  });
}

for (const [limit, replays, bytes] of [
  ["runs", 198, 1000],
  ["bytes", 98, 1 << 20],
]) {
  test(`at its limit of ${limit}, the history drops its oldest replay and keeps its studies`, () => {
    const project = newProject([]);
    const ids = writeHistory(project, [5000, 20, ...Array(replays).fill(0)], bytes);
    return serving([project], async (server) => {
      const { id } = await server.run("odds", ["melee"], {
        attacker: "orc-line",
        defender: "elf-line",
      });
      assert.deepEqual(await idsOn(server), [...ids.toSpliced(2, 1), id].reverse());
    });
  });
}

test("a history that is full of studies drops the cheapest, and has room for the latest runs", () => {
  const project = newProject([]);
  const ids = writeHistory(project, Array(200).fill(5000).with(90, 10).with(120, 20), 1000);
  return serving([project], async (server) => {
    const latest = [(await server.run("check", lists)).id, (await server.run("check", lists)).id];
    const kept = ids.toSpliced(120, 1).toSpliced(90, 1);
    assert.deepEqual(await idsOn(server), [...kept, ...latest].reverse());
  });
});

test("a pinned run is never dropped, and takes none of the history's room", () => {
  const project = newProject([]);
  const ids = writeHistory(project, Array(200).fill(5000).with(0, 0).with(1, 10), 1000);
  return serving([project], async (server) => {
    assert.ok((await server.send("PUT", `/api/runs/${ids[0]}/pin`, "")).json.pinned);
    const latest = [(await server.run("check", lists)).id, (await server.run("check", lists)).id];
    assert.deepEqual(await idsOn(server), [...ids.toSpliced(1, 1), ...latest].reverse());
  });
});

test("a terminal that closes leaves what a running study has played", async () => {
  const project = newProject([]);
  let id;
  let hangingUp;
  const hangUp = async ({ start, status, pid }) => {
    id = await start("duel", lists, endless);
    await until(async () => (await status(id)).done > 0);
    // The shell and the system may each send it.
    hangingUp = setInterval(() => spawnSync("sh", ["-c", `kill -HUP ${pid}`]), 1);
  };
  await serving([project], hangUp, folder, { signal: "SIGHUP" }).finally(() =>
    clearInterval(hangingUp),
  );
  await serving([project], async ({ status, result }) => {
    assert.equal((await status(id)).state, "cancelled");
    assert.ok((await result(id, "json")).json.run.battles > 0);
  });
});

test("after a crash, its studies are in the history to run again, and its scraps are gone", async () => {
  const project = newProject([]);
  const ids = [];
  const scraps = [];
  const crash = async ({ start, pid }) => {
    ids.push(await start("duel", lists, endless), await start("matrix", lists, { battles: 2 }));
    const draft = `.muster-${pid}.part`;
    scraps.push(
      join(project, draft),
      join(historyOf(project), draft),
      join(historyOf(project), `${ids[0]}.html`),
    );
  };
  await serving([project], crash, folder, { signal: "SIGKILL" });
  const beingWritten = join(project, `.muster-${process.pid}.part`);
  for (const file of [...scraps, beingWritten]) writeFileSync(file, "half");
  await serving([project], async ({ status, run }) => {
    for (const id of ids) assert.match((await status(id)).problems[0].message, /Run it again/);
    assert.deepEqual(scraps.filter(existsSync), []);
    assert.ok(existsSync(beingWritten));
    const { state, request } = await status(ids[1]);
    assert.equal(state, "failed");
    assert.equal((await run(request.command, request.operands, request.options)).state, "done");
  });
});

test("a save that is cut short at either of its steps can be made again", () => {
  const project = newProject([]);
  return serving([project], async (server) => {
    const record = join(project, ".muster", "saved", "mine.toml");
    mkdirSync(record, { recursive: true });
    assert.equal((await saveOn(server, "mine.toml", "races.orc.steady=5")).status, 500);
    rmdirSync(record);
    assert.equal((await saveOn(server, "mine.toml", "races.orc.steady=5")).status, 200);

    const limitFiles = (bytes) =>
      execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
    limitFiles(64);
    assert.equal((await saveOn(server, "mine.toml", "races.orc.steady=6", true)).status, 500);
    limitFiles("unlimited");
    assert.match(readFileSync(join(project, "mine.toml"), "utf8"), /steady = 5/);
    assert.equal((await saveOn(server, "mine.toml", "races.orc.steady=7", true)).status, 200);
    assert.deepEqual(
      readdirSync(project).filter((name) => name.endsWith(".part")),
      [],
    );
  });
});

test("two servers on one folder share its history, and never save over each other", () => {
  const project = newProject([]);
  const old = writeHistory(project, Array(199).fill(0), 1000);
  return serving([project], async (first) => {
    const running = await first.start("duel", lists, endless);
    await serving([project], async (second) => {
      assert.equal((await second.send("GET", `/api/runs/${running}`)).status, 404);
      await first.send("DELETE", `/api/runs/${running}`);
      await first.finish(running);
      const { id } = await second.run("duel", lists, { battles: 2 });
      assert.equal((await first.result(id, "json")).json.run.battles, 2);
      for (const server of [first, second])
        assert.deepEqual(await idsOn(server), [...old.slice(1), running, id].reverse());

      for (let round = 0; round < 20; round += 1) {
        const file = `try-${round}.toml`;
        const replies = await Promise.all(
          [first, second].map((server, at) => saveOn(server, file, `races.orc.steady=${5 + at}`)),
        );
        const statuses = replies.map(({ status }) => status);
        assert.deepEqual(statuses.toSorted(), [200, 409]);
        assert.ok(
          readFileSync(join(project, file), "utf8").includes(
            `steady = ${5 + statuses.indexOf(200)}`,
          ),
        );
        assert.deepEqual(replies[statuses.indexOf(409)].json.problems[0].options, ["replace"]);
      }
    });
  });
});
