// The token stays where no other user of the machine can read it.
import assert from "node:assert/strict";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { browse } from "../support/browser.js";
import { folder, until } from "../support/muster.js";
import { newProject, serving } from "../support/server.js";
import { runStudy, shows, working } from "../support/workbench.js";

/** An environment whose `xdg-open` only notes its arguments, and exits with that code. */
function mockDesktop(code = 0) {
  const root = mkdtempSync(join(folder, "desktop-"));
  const [HOME, TMPDIR, bin, log] = ["home", "tmp", "bin", "log"].map((name) => join(root, name));
  for (const path of [HOME, TMPDIR, bin]) mkdirSync(path);
  const script = `#!/bin/sh\necho "$@" >${log}.part\nmv ${log}.part ${log}\nexit ${code}\n`;
  writeFileSync(join(bin, "xdg-open"), script, { mode: 0o755 });
  const opened = async () => {
    await until(() => existsSync(log));
    return readFileSync(log, "utf8").trim();
  };
  return { desktop: { HOME, TMPDIR, PATH: `${bin}:${process.env.PATH}` }, opened };
}

test("the browser gets the address from a private file, which is then removed", () => {
  const { desktop, opened } = mockDesktop();
  const look = async ({ token, origin }) => {
    const file = await opened();
    assert.ok(!file.includes(token));
    assert.deepEqual(
      [file, dirname(file)].map((path) => statSync(path).mode & 0o777),
      [0o600, 0o700],
    );
    // A sandboxed browser may read nothing else.
    assert.equal(dirname(dirname(file)), desktop.HOME);
    assert.doesNotMatch(basename(dirname(file)), /^\./);
    const url = pathToFileURL(file).href;
    await browse(
      url,
      (asked) => asked === url || asked.startsWith(origin),
      (page) => page.getByText("This is a shipped game").waitFor(),
    );
    await until(() => readdirSync(desktop.HOME).length === 0);
  };
  return serving([], look, folder, { desktop });
});

test("the file is removed if no browser opens, or when the server stops", async () => {
  const failing = mockDesktop(3);
  const fail = async () => {
    const file = await failing.opened();
    await until(() => !existsSync(dirname(file)));
  };
  await serving([], fail, folder, failing);

  const { desktop, opened } = mockDesktop();
  const homeless = { ...desktop, HOME: join(desktop.HOME, "absent") };
  const wait = async () => assert.equal(dirname(dirname(await opened())), desktop.TMPDIR);
  await serving([], wait, folder, { desktop: homeless, signal: "SIGHUP" });
  assert.deepEqual(readdirSync(desktop.TMPDIR), []);
});

test("a server removes the folder of one that was killed, and no other", async () => {
  const { desktop, opened } = mockDesktop();
  const names = () => readdirSync(desktop.HOME);
  const own = join(desktop.HOME, "muster-opening-backup");
  mkdirSync(own);
  writeFileSync(join(own, "workbench.html"), "<!DOCTYPE html>\n<p>My notes");
  const startAnother = async () => {
    await opened();
    const before = names();
    assert.equal(before.length, 2);
    await serving(["--no-open"], () => {}, folder, { desktop });
    assert.deepEqual(names(), before);
  };
  await serving([], startAnother, folder, { desktop, signal: "SIGKILL" });
  assert.equal(names().length, 2);
  await serving(["--no-open"], () => {}, folder, { desktop });
  assert.deepEqual(names(), [basename(own)]);
});

test("no file of the project has the token, and no printed page has it in its address", () => {
  const project = newProject([]);
  return working([project], async (page, { token, send }) => {
    await runStudy(page, "Roster");
    await shows(page, "Red");
    await send("POST", "/api/files", {
      catalogue: "catalogue.toml",
      set: "races.orc.steady=5",
      file: "mine.toml",
    });
    const files = readdirSync(project, { recursive: true })
      .map((name) => join(project, name))
      .filter((path) => statSync(path).isFile());
    assert.ok(files.some((path) => path.endsWith(".run")));
    assert.deepEqual(
      files.filter((path) => readFileSync(path).includes(token)),
      [],
    );

    assert.equal(page.frames().length, 2);
    for (const frame of page.frames()) {
      const addressAt = (event) =>
        frame.evaluate(
          (type) => window.dispatchEvent(new Event(type)) && window.location.href,
          event,
        );
      const before = frame.url();
      assert.ok(!(await addressAt("beforeprint")).includes(token));
      assert.equal(await addressAt("afterprint"), before);
    }
  });
});
