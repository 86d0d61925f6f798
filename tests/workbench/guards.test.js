// What the server refuses, over HTTP on loopback. The sanitizers' build runs these too.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { until } from "../support/muster.js";
import { newProject, serving } from "../support/server.js";

const lists = ["red.toml", "blue.csv"];
const few = { battles: 2 };
const endless = { battles: 1e9, practice: 0 };
const edits = { catalogue: "catalogue.toml", set: ["races.orc.steady=5"] };

function assertRefused(reply, status, pattern) {
  assert.equal(reply.status, status, String(reply.bytes));
  assert.match(reply.json.problems[0].message, pattern);
}

test("it listens on loopback alone, with a new token each time, and shares its port with no other", async () => {
  const tokens = [];
  for (let start = 0; start < 2; start += 1) {
    await serving(["--port", "0"], ({ address, port, token }) => {
      assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
      const listening = new RegExp(
        ` ([0-9A-F]+):${Number(port).toString(16).toUpperCase().padStart(4, "0")} 0+:0000 0A`,
        "g",
      );
      assert.deepEqual(
        [...readFileSync("/proc/net/tcp", "utf8").matchAll(listening)].map(([, host]) => host),
        ["0100007F"],
      );
      const second = spawnSync(process.env.MUSTER, ["serve", "--no-open", "--port", port], {
        timeout: 20_000,
      });
      assert.equal(second.status, 2);
      assert.match(String(second.stderr), /may be in use/);
      tokens.push(token);
    });
  }
  assert.notEqual(tokens[0], tokens[1]);
});

test("every route needs the token, its own Host, and no other Origin", () =>
  serving([newProject([])], async ({ send, run, port, token, origin }) => {
    const { id } = await run("duel", lists, few);
    const routes = [
      "GET /",
      "GET /api/project",
      "GET /api/runs",
      `GET /api/runs/${id}/result`,
      `DELETE /api/runs/${id}`,
      "POST /api/runs",
      "POST /api/files",
      "PUT /api/files?file=a.csv",
    ];
    for (const [method, path] of routes.map((route) => route.split(" "))) {
      const statusWith = async (headers) =>
        (await send(method, path, method.startsWith("P") ? "{}" : undefined, headers)).status;
      for (const Authorization of [null, "Bearer ", `Bearer ${token.slice(1)}`, `Bearer ${token}0`])
        assert.equal(await statusWith({ Authorization }), 401);
      for (const Host of [`other.invalid:${port}`, "127.0.0.1", `127.0.0.1:${port}.other.invalid`])
        assert.equal(await statusWith({ Host }), 403);
      for (const Origin of ["null", "http://other.invalid", "http://127.0.0.1:1"])
        assert.equal(await statusWith({ Origin }), 403);
    }
    assert.equal(
      (await send("GET", "/page/wrong/main.js", undefined, { Authorization: null })).status,
      401,
    );
    assert.equal((await send("GET", `/page/${token}/../catalogue.toml`)).status, 404);
    assert.equal(
      (await send("GET", `/?token=${token}`, undefined, { Authorization: null, Origin: origin }))
        .status,
      200,
    );
    assert.equal((await send("GET", "/", undefined, { Host: `localhost:${port}` })).status, 200);
    assert.match(
      (await send("GET", `/api/runs/${id}/result?format=html`)).headers["content-security-policy"],
      /^sandbox /,
    );
  }));

test("it reads nothing outside the project", async () => {
  const project = newProject([]);
  const outside = dirname(project);
  writeFileSync(join(outside, "secret.toml"), 'name = "Hidden"\nextends = "valon"\n');
  writeFileSync(join(outside, "secret.csv"), "count,troop\n8,orc-line\n");
  symlinkSync("../secret.toml", join(project, "link.toml"));
  symlinkSync("../absent.toml", join(project, "dangling.toml"));
  symlinkSync("..", join(project, "up"));
  symlinkSync("red.toml", join(project, "inner.toml"));
  const files = {
    "child.toml": 'extends = "../secret.toml"\n',
    "tabled.toml": 'extends = "valon"\n[tables]\ntroops = "up/secret.csv"\n',
    "army.toml": `catalogue = "${outside}/secret.toml"\n[[units]]\ntroop = "orc-line"\ncount = 8\n`,
    "games.csv": "first,second,winner\n../secret.csv,red.toml,first\n",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  execFileSync("mkfifo", [join(project, "pipe.toml")]);

  await serving([project], async ({ send, post, run }) => {
    const paths = [
      "../secret.toml",
      "../absent.toml",
      "../secret.csv",
      `${outside}/secret.toml`,
      "link.toml",
      "dangling.toml",
      "up/secret.toml",
      "child.toml",
      "tabled.toml",
      "army.toml",
    ];
    for (const path of paths) {
      assertRefused(await post("check", [path]), 400, /outside the project's folder/);
      assertRefused(await post("duel", ["red.toml", path]), 400, /outside the project's folder/);
      if (path !== "army.toml")
        assertRefused(
          await send("POST", "/api/game", { catalogue: path }),
          400,
          /outside the project's folder/,
        );
    }
    for (const options of [
      { scenario: "link.toml" },
      { commander: "link.toml" },
      { set: "scenario=../secret.toml" },
      { vary: "commander=bold,link.toml" },
    ]) {
      assertRefused(await post("matrix", lists, options), 400, /outside the project's folder/);
    }
    assertRefused(await post("playtests", ["games.csv"]), 400, /outside the project's folder/);
    assertRefused(await post("check", ["pipe.toml"]), 400, /not an ordinary file/);
    assertRefused(await post("check", ["link.toml\0/../red.toml"]), 400, /zero byte/);
    assert.doesNotMatch(String((await send("GET", "/api/project")).bytes), /Hidden/);
    assert.equal((await run("check", ["inner.toml"])).state, "done");
  });
  await serving(
    [],
    async ({ post }) =>
      assertRefused(await post("check", ["secret.toml"]), 400, /no project's folder/),
    outside,
  );
});

test("it writes nothing outside the project, and replaces only what it saved, when told to", async () => {
  const project = newProject([]);
  const outside = dirname(project);
  const original = readFileSync(join(project, "catalogue.toml"));
  symlinkSync("../escaped.toml", join(project, "link.toml"));
  await serving([project], async ({ send, post }) => {
    const save = (file, more) => send("POST", "/api/files", { ...edits, file, ...more });
    const drop = (file) =>
      send("PUT", `/api/files?replace=true&file=${encodeURIComponent(file)}`, "count,troop\n");
    for (const file of ["../out.toml", `${outside}/out.toml`, ".muster/out.toml", ".hidden.toml"]) {
      assertRefused(await save(file), 400, /cannot be used/);
      assertRefused(await drop(file), 400, /cannot be used/);
    }
    assertRefused(await drop("run.sh"), 400, /not a file that Muster reads/);
    for (const file of ["red.toml", "link.toml"]) {
      assertRefused(await save(file, { replace: true }), 409, /never replaces/);
      assertRefused(await drop(file), 409, /never replaces/);
    }
    for (const flag of ["output", "write", "checkpoint", "force"])
      assertRefused(await post("price", [], { [flag]: "../out.toml" }), 400, /does not take/);
    assertRefused(await post("init", ["../out"]), 400, /does not run/);
    assertRefused(await post("duel", ["--output=../out.html", "red.toml"]), 400, /outside|no file/);
    assertRefused(
      await send("POST", "/api/project", { system: "baroque" }),
      400,
      /overwrites nothing/,
    );

    assert.equal((await save("mine.toml")).status, 200);
    assert.deepEqual((await save("mine.toml")).json.problems[0].options, ["replace"]);
    assert.equal(
      (await save("mine.toml", { replace: true, set: "races.orc.steady=6" })).status,
      200,
    );
    assert.match(readFileSync(join(project, "mine.toml"), "utf8"), /steady = 6/);
    assert.equal((await save("later.toml", { catalogue: "mine.toml" })).status, 200);
    assertRefused(
      await save("mine.toml", { replace: true, catalogue: "later.toml" }),
      409,
      /builds on/,
    );
    appendFileSync(join(project, "mine.toml"), "# my own note\n");
    assertRefused(await save("mine.toml", { replace: true }), 409, /never replaces/);
  });
  assert.ok(readFileSync(join(project, "catalogue.toml")).equals(original));
  assert.deepEqual(readdirSync(outside), ["game"]);
});

test("its own folder may be a link, or damaged, and nothing goes through it", async () => {
  const project = newProject([]);
  const elsewhere = join(dirname(project), "elsewhere");
  mkdirSync(elsewhere);
  symlinkSync(elsewhere, join(project, ".muster"));
  await serving([project], async ({ send, run, result }) => {
    const { id, notes } = await run("duel", lists, few);
    assert.match(notes.at(-1), /will be lost/);
    assert.equal((await result(id, "json")).json.command, "duel");
    assertRefused(
      await send("POST", "/api/files", { ...edits, file: "mine.toml" }),
      400,
      /leads elsewhere/,
    );
  });
  assert.deepEqual(readdirSync(elsewhere), []);

  const damaged = newProject([]);
  const history = join(damaged, ".muster", "history");
  mkdirSync(history, { recursive: true });
  const record = {
    format: 1,
    state: "done",
    request: { command: "check", operands: ["red.toml"] },
    formats: ["json"],
  };
  const records = {
    a: "{",
    b: JSON.stringify({ ...record, format: 2 }),
    c: JSON.stringify(record),
  };
  for (const [id, text] of Object.entries(records)) writeFileSync(join(history, `${id}.run`), text);
  symlinkSync(join(project, "red.toml"), join(history, "c.json"));
  await serving([damaged], async ({ send, result }) => {
    assert.deepEqual(
      (await send("GET", "/api/runs")).json.runs.map(({ id }) => id),
      ["c"],
    );
    assert.equal((await result("c", "json")).status, 409);
  });
  assert.ok(existsSync(join(history, "b.run")));
});

test("a bad request is refused with its cause, and leaves it serving", () => {
  const project = newProject([]);
  writeFileSync(join(project, "slip.csv"), "count,troop\n8,orc-line\n2,orc-lime\n");
  return serving([project], async ({ send, post, run, result }) => {
    const [{ file, line, message }] = (await post("duel", ["red.toml", "slip.csv"])).json.problems;
    assert.deepEqual([file, line], ["slip.csv", 3]);
    assert.match(message, /Did you mean 'orc-line'/);
    for (const [body, pattern] of [
      ["{", /not valid JSON/],
      ["[]", /must be a JSON object/],
      [`{"command": ${"[".repeat(100_000)}`, /nested too deeply/],
      [Buffer.from([0x7b, 0x22, 0xff, 0x22]), /not valid JSON/],
      [{}, /command/],
      [{ command: "dual" }, /Did you mean 'duel'/],
      [{ command: "duel", operand: lists }, /Did you mean 'operands'/],
      [{ command: "duel", operands: [{}, true] }, /must be text or a number/],
      [{ command: "duel", operands: lists, options: 5 }, /options/],
      [{ command: "duel", operands: lists, options: { batles: 5 } }, /Did you mean '--battles'/],
      [{ command: "duel", operands: lists, options: { battles: -5 } }, /whole number/],
      [{ command: "duel", operands: ["red.toml"] }, /usage/],
      [{ command: "duel", operands: ["red.toml", "2 orc-line"] }, /a legal one has/],
      [{ command: "sweep", operands: lists, options: { vary: "races.orc.stedy=1,2" } }, /stedy/],
    ]) {
      assertRefused(await send("POST", "/api/runs", body), 400, pattern);
    }
    assertRefused(await send("GET", "/api/runs/0"), 404, /no such run/);
    assertRefused(await send("GET", `/${"a".repeat(5000)}`), 404, /no such route/);
    assertRefused(await send("PATCH", "/api/runs", "{}"), 405, /method/);
    assertRefused(
      await send("POST", "/api/runs", "{}", { "Content-Encoding": "gzip" }),
      415,
      /not compressed/,
    );
    const { id, state } = await run("duel", lists, few);
    assert.equal(state, "done");
    assertRefused(await result(id, "pdf"), 400, /unknown format/);
  });
});

test("a range is cut to fit, and one that holds no byte is refused", () =>
  serving([], async ({ send, run }) => {
    const path = `/api/runs/${(await run("check", ["valon"])).id}/result?format=text`;
    const { bytes } = await send("GET", path);
    const size = bytes.length;
    const ranged = (range) => send("GET", path, undefined, { Range: `bytes=${range}` });
    for (const [range, first, last] of [
      ["0-9", 0, 9],
      ["5-", 5, size - 1],
      ["-5", size - 5, size - 1],
      [`-${size + 1}`, 0, size - 1],
      [`10-${size}`, 10, size - 1],
      [`0-1,${size}-`, 0, 1],
    ]) {
      const reply = await ranged(range);
      assert.equal(reply.status, 206, range);
      assert.equal(reply.headers["content-range"], `bytes ${first}-${last}/${size}`);
      assert.deepEqual(reply.bytes, bytes.subarray(first, last + 1));
    }
    for (const range of [`${size}-`, `${size}-${size + 9}`, "-0", "-", `${size}-,${size + 5}-`]) {
      const reply = await ranged(range);
      assertRefused(reply, 416, /none of these \d+ bytes/);
      assert.equal(reply.headers["content-range"], `bytes */${size}`);
    }
    for (const range of ["9-3", "some", `${"9".repeat(30)}-`])
      assert.equal((await ranged(range)).status, 416, range);
    const several = await ranged("0-1,5-6");
    assert.deepEqual([several.status, several.bytes], [200, bytes]);
    const Range = "bytes=0-3";
    assertRefused(await send("GET", "/api/runs/0", undefined, { Range }), 404, /no such run/);
    const posted = await send("POST", "/api/runs", { command: "list" }, { Range });
    assert.match(posted.json.id, /^[0-9a-f]+$/);
  }));

test("bodies and the queue have limits", () =>
  serving([newProject([])], async ({ send, post, start, status, finish, run, result }) => {
    const large = Buffer.alloc((4 << 20) + 1, " ");
    assertRefused(await send("PUT", "/api/files?file=large.csv", large), 413, /4 MiB/);
    assertRefused(
      await send("PUT", "/api/files?file=large.csv", large, { "Transfer-Encoding": "chunked" }),
      413,
      /4 MiB/,
    );
    assertRefused(
      await send("POST", "/api/runs", undefined, { "Content-Length": 1e12 }),
      413,
      /4 MiB/,
    );
    assertRefused(await send("POST", "/api/runs", large.subarray(0, 300_000)), 413, /256 KiB/);
    const padded = JSON.stringify({ command: "check", operands: lists }).padEnd(20_000);
    assert.equal(
      (
        await send("POST", "/api/runs", padded, {
          "Content-Type": "application/x-www-form-urlencoded",
        })
      ).status,
      200,
    );

    const ids = [];
    while (ids.length < 32) ids.push(await start("duel", lists, endless));
    assertRefused(await post("duel", lists, few), 429, /waiting already/);
    assert.equal((await run("replay", lists, { practice: 0 })).state, "done");
    assert.equal((await send("DELETE", `/api/runs/${ids[31]}`)).json.state, "cancelled");
    assert.equal((await result(ids[31], "json")).status, 409);
    await start("duel", lists, few);

    await until(async () => (await status(ids[0])).done > 0);
    assert.equal((await status(ids[0])).total, 1e9);
    assert.equal((await status(ids[1])).state, "queued");
    await send("DELETE", `/api/runs/${ids[0]}`);
    assert.equal((await finish(ids[0])).state, "cancelled");
    assert.equal((await result(ids[0], "json")).json.run.complete, false);
  }));
