// A designer's whole tasks, in Chromium against the real server.
import assert from "node:assert/strict";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { assertFitsWidth } from "../support/browser.js";
import { root, until } from "../support/muster.js";
import { jsonIn, newProject, printedIn } from "../support/server.js";
import {
  cell,
  drop,
  go,
  press,
  resultOf,
  runStudy,
  shows,
  type,
  working,
} from "../support/workbench.js";

const games = {
  flintloque: {
    stat: ["Races", "races.orc.steady", "8"],
    price: "troops.orc-line.points",
    troop: "Orc Line",
  },
  baroque: { stat: ["Troops", "troops.foot.vbu", "9"], price: "troops.foot.points", troop: "Foot" },
};

const sharpened = (page) =>
  page.locator('.answer[aria-busy="false"]').waitFor({ timeout: 120_000 });

for (const [system, { stat, price, troop }] of Object.entries(games)) {
  const [table, key, value] = stat;

  test(`${system}: start a project, try an edit, undo it, and save it`, () => {
    const parent = newProject();
    const project = join(parent, "my-game");
    return working(
      [],
      async (page) => {
        await page.getByText("This is a shipped game").waitFor();
        await press(page, "Start a project");
        await page.getByLabel("Rule system").selectOption(system);
        await press(page, /^Start$/);
        await page.getByText("Score of Red").waitFor();
        const workbook = readFileSync(join(project, "catalogue.xlsx"));

        await press(page, table);
        const was = await cell(page, key).inputValue();
        await type(page, key, value);
        await page.getByText(/The edits move it by/).waitFor();
        await sharpened(page);
        const shown = parseInt(await page.locator(".score.edited b").textContent());
        await page.keyboard.press("Control+z");
        await page.locator(".score.edited").waitFor({ state: "detached" });
        assert.equal(await cell(page, key).inputValue(), was);
        await press(page, "Redo");

        await press(page, "Save the edits");
        await press(page, /^Save$/);
        await page.getByText("Saved what-if.toml").waitFor();
        const saved = readFileSync(join(project, "what-if.toml"), "utf8");
        assert.match(saved, /extends = "catalogue.xlsx"/);
        assert.ok(saved.length < 300, saved);
        const { variants } = jsonIn(
          project,
          "matrix",
          "catalogue.xlsx#Red",
          "catalogue.xlsx#Blue",
          "--vary",
          `${key}=${value}`,
          "--battles",
          "10000",
        );
        assert.equal(shown, Math.round(100 * variants[0].scores[0][1].value));

        await page.locator("h1", { hasText: "edited" }).waitFor();
        assert.equal(await page.locator(`.differs [name="${key}"]`).inputValue(), value);
        await press(page, "Troops");
        await type(page, price, "60");
        await page.getByLabel("Refill each list").waitFor();
        await page
          .getByText(
            /The edits move it by \u2212.* Red would cost \d+ instead of \d+\. To fit \d+ points, it drops/,
          )
          .waitFor();
        await press(page, "Save the edits");
        await page.locator(`.differs [name="${price}"]`).waitFor();
        const twice = readFileSync(join(project, "what-if.toml"), "utf8");
        assert.match(twice, /extends = "catalogue.xlsx"/);
        for (const edit of [`${key.split(".")[2]} = ${value}`, "points = 60"])
          assert.ok(twice.toLowerCase().includes(edit), twice);
        assert.equal(twice.match(/source = .*/)[0], saved.match(/source = .*/)[0]);
        assert.ok(readFileSync(join(project, "catalogue.xlsx")).equals(workbook));
      },
      parent,
    );
  });

  test(`${system}: build a list, save it, see its roster, and send it to a duel`, () => {
    const project = newProject(["--system", system]);
    return working([project], async (page) => {
      await go(page, "Lists");
      await page.getByLabel("Name").fill("The Élan");
      await press(page, new RegExp(`^Add ${troop}$`));
      await page.locator(".unmet").first().waitFor();
      assert.ok(await page.getByRole("button", { name: "Roster" }).isDisabled());
      await page.getByLabel(`How many ${troop}`).fill("7");
      await page.locator(".lines .check input").first().check();
      await page.locator(".lines tbody tr").nth(1).waitFor();
      await page.locator(".lines .check input").last().check();
      await page.getByLabel("Points limit").fill("20");
      await page.getByText(/its points limit is 20\./).waitFor();
      await page.getByLabel("Points limit").fill("500");
      await press(page, /^Save/);
      await press(page, /^Save$/);
      await page.getByText("Saved the-élan.toml").waitFor();
      const [list] = jsonIn(project, "check", "the-élan.toml").files;
      assert.deepEqual(
        list.lines.map(({ count, leader, reserve }) => [count, leader, reserve]),
        [
          [1, true, false],
          [6, false, true],
        ],
      );
      assert.equal(await page.locator(".totals b").textContent(), String(list.points));

      await press(page, "Roster");
      await shows(page, "The Élan");
      assert.equal(await resultOf(page).locator(".units tbody tr").count(), 7);
      const frame = page.frames()[1];
      await frame.evaluate(() => void (window.print = () => (document.title = "printed")));
      await press(page, "Print");
      await until(async () => (await frame.title()) === "printed");
      await go(page, "Lists");
      await page.getByLabel("Opponent").selectOption("red.toml");
      await press(page, "Duel against");
      await shows(page, "The Élan against Red");
      const answer = await resultOf(page).locator(".answer").textContent();
      assert.ok(
        String(printedIn(project, "duel", "the-élan.toml", "red.toml"))
          .replace(/\s+/g, " ")
          .includes(answer),
        answer,
      );
    });
  });

  test(`${system}: every study runs from its form's defaults`, () => {
    const project = newProject(["--system", system]);
    writeFileSync(join(project, "games.csv"), "first,second,winner\nred.toml,blue.csv,first\n");
    writeFileSync(join(project, "revised.toml"), `extends = "catalogue.toml"\n${key} = ${value}\n`);
    return working([project], async (page) => {
      await go(page, "Studies");
      await page.locator(".studies").waitFor();
      const names = await page.locator(".studies nav b").allTextContents();
      assert.equal(names.length, 15);
      for (const name of names) {
        const inAll = ["Price", "Balance", "Tune", "Train"].includes(name);
        await runStudy(
          page,
          name,
          ["Odds", "Roster", "Export"].includes(name) ? 0 : inAll ? 400 : 10,
        );
        await page.locator('.run[data-state="done"], .problems').waitFor();
        assert.deepEqual(await page.locator(".problems").allTextContents(), [], name);
        assert.match(
          await page.locator(".command code").textContent(),
          new RegExp(`^muster ${name.toLowerCase()} `),
        );
        if (!inAll) continue;
        await press(page, /^Save the/);
        await press(page, /^Save$/);
        const [, file] = (await page.getByText(/^Saved /).textContent()).match(/Saved (\S+\.toml)/);
        assert.equal(jsonIn(project, "check", file).files.length, 1);
      }
    });
  });

  test(`${system}: from a match-up to its duel and its battles, and from a finding to its fix`, () =>
    working([newProject(["--system", system])], async (page) => {
      await press(page, table);
      await type(page, key, "1");
      await runStudy(page, "Matrix", 40);
      await resultOf(page).locator(".heat button").first().click();
      await shows(page, "Red against blue");
      await press(resultOf(page), "Watch a typical battle");
      await shows(page, /^Battle \d+/);
      assert.ok((await page.locator(".command code").textContent()).includes(`--set ${key}=1`));
      await press(resultOf(page), "Step");
      assert.match(await resultOf(page).locator("output").textContent(), /step 1 of/);

      await runStudy(page, "Report", 60);
      await shows(page, "Balance report");
      await press(resultOf(page), "Watch a battle");
      await resultOf(page).locator("dialog[open] .base").first().waitFor();
      await page.evaluate(() => history.back());
      await resultOf(page).locator("dialog[open]").waitFor({ state: "detached" });
      await press(
        resultOf(page).locator(".findings li", { hasText: /is too (strong|weak) for/ }),
        /^Try the/,
      );
      await shows(page, / against /);
      assert.match(await page.locator(".command code").textContent(), /--set 'first\.units=\[/);
    }));
}

test("a workbook's list can be edited in the builder, and its result says when the workbook has changed", () => {
  const project = newProject(["--workbook"]);
  return working([project], async (page) => {
    await go(page, "Lists");
    await page.getByLabel("Start from").selectOption("catalogue.xlsx#Red");
    const { points, lines } = jsonIn(project, "check", "catalogue.xlsx#Red").files[0];
    await page.locator(".totals b", { hasText: String(points) }).waitFor();
    assert.deepEqual(
      await page
        .locator('.lines [type="number"]')
        .evaluateAll((all) => all.map((each) => Number(each.value))),
      lines.map(({ count }) => count),
    );
    assert.ok(await page.getByLabel("leader", { exact: true }).first().isChecked());
    await page
      .getByLabel("How many")
      .nth(1)
      .fill(String(lines[1].count + 1));
    await page.locator(".totals b", { hasText: String(points + lines[1].each) }).waitFor();
    await press(page, "Roster");
    await shows(page, "Red");
    assert.equal(await page.locator(".warning").count(), 0);
    utimesSync(join(project, "catalogue.xlsx"), 1, 1);
    await page.getByText("catalogue.xlsx changed after this run").waitFor();
  });
});

test("the page follows a saved file, and shows each problem at its cell", () => {
  const project = newProject([]);
  const races = join(project, "races.csv");
  const [header, ...rows] = readFileSync(races, "utf8").trim().split("\n");
  const withSteady = (text) =>
    [
      header,
      rows[0].split(",").with(header.split(",").indexOf("steady"), text).join(","),
      ...rows.slice(1),
    ].join("\n");
  return working([project], async (page) => {
    await page.locator(".score").waitFor();
    writeFileSync(races, withSteady("lots"));
    await page.locator('[aria-invalid="true"]').waitFor();
    assert.equal(
      await page.locator('[aria-invalid="true"]').getAttribute("name"),
      "races.orc.steady",
    );
    assert.match(await page.locator(".remarks").textContent(), /^races.csv:2: .*'lots'/);
    assert.equal(await page.locator(".score").count(), 0);

    const catalogue = readFileSync(join(project, "catalogue.toml"), "utf8");
    writeFileSync(join(project, "catalogue.toml"), `[[[\n${catalogue}`);
    await page.getByText(/catalogue.toml:1: this is not valid TOML/).waitFor();
    writeFileSync(join(project, "catalogue.toml"), catalogue);
    writeFileSync(races, withSteady("7"));
    await page.locator(".score").waitFor();
    await press(page, "Races");
    await until(async () => (await cell(page, "races.orc.steady").inputValue()) === "7");
  });
});

test("a dropped workbook starts a project, and replaces its copy only when told to", () => {
  const parent = newProject();
  const [first, second] = [
    newProject(["--workbook", "--system", "baroque"]),
    newProject(["--workbook"]),
  ].map((project) => join(project, "catalogue.xlsx"));
  return working(
    [],
    async (page) => {
      await page.locator(".sheet").waitFor();
      await drop(page, first, "Our War.xlsx");
      await press(page, /^Start$/);
      await page.locator(".lead", { hasText: "Basic Baroque" }).waitFor();
      await page.getByText("Score of Red").waitFor();
      await drop(page, second, "Our War.xlsx");
      await page.getByText("saved Our War.xlsx before").waitFor();
      assert.ok(readFileSync(join(parent, "Our War", "Our War.xlsx")).equals(readFileSync(first)));
      await press(page, "Replace");
      await page.locator(".lead", { hasText: "Flintloque" }).waitFor();
      await drop(page, join(root, "tests/fixtures/workbooks/faults-libreoffice.xlsx"));
      await page
        .getByText(/faults-libreoffice.xlsx#\w+:[A-Z]\d/)
        .first()
        .waitFor();
    },
    parent,
  );
});

test("a study shows its time left and can be cancelled, and results download after a restart", async () => {
  const project = newProject([]);
  await working([project], async (page) => {
    await runStudy(page, "Duel", 1e9);
    await page.getByText(/of about 1,000,\d{3},\d{3} battles, with about .* left/).waitFor();
    await press(page, "Cancel");
    await page.getByText("This run was cancelled").waitFor();
    await runStudy(page, "Duel", "many");
    await page.getByText(/must be a whole number/).waitFor();
    await runStudy(page, "Duel", 20);
    await shows(page, "20 battles");
  });
  await working([project], async (page) => {
    await go(page, "History");
    await page.locator(".history .badge", { hasText: "Cancelled" }).waitFor();
    await page.locator(".history a").first().click();
    for (const format of ["HTML", "Workbook", "CSV", "JSON", "Text"]) {
      const [download] = await Promise.all([page.waitForEvent("download"), go(page, `${format}$`)]);
      const expected = join(dirname(project), download.suggestedFilename());
      printedIn(
        project,
        "duel",
        "red.toml",
        "blue.csv",
        "--catalogue",
        "catalogue.toml",
        "--battles",
        "20",
        "--output",
        expected,
      );
      assert.match(download.suggestedFilename(), /^my-game_duel_red-v-blue\.\w+$/);
      assert.ok(readFileSync(await download.path()).equals(readFileSync(expected)), format);
    }
  });
});

test("it works by keyboard alone, names every control, and fits a tablet in light and dark", () =>
  working([], async (page) => {
    const focused = () =>
      page.evaluate(
        () => document.activeElement.getAttribute("name") ?? document.activeElement.textContent,
      );
    const tabTo = async (wanted, stroke = "Tab") => {
      for (let presses = 0; (await focused()) !== wanted; presses += 1) {
        assert.ok(presses < 80, `${wanted} is out of reach`);
        await page.keyboard.press(stroke);
      }
    };
    await page.locator(".score").waitFor();
    await tabTo("Races");
    await page.keyboard.press("Enter");
    await tabTo("races.orc.steady");
    for (const key of ["6", "Tab", "5"]) await page.keyboard.press(key);
    await page.locator(".score.edited").waitFor();
    await page.keyboard.press("ArrowDown");
    assert.equal(await focused(), "races.elf.wounds");
    await until(async () => (await page.locator(".edits li").count()) === 2);
    await tabTo("Open the whole duel", "Shift+Tab");
    await page.keyboard.press("Enter");
    await shows(page, "Orc Redcoats against");
    assert.match(
      await page.locator(".command code").textContent(),
      /--set races.orc.steady=6 --set races.orc.wounds=5/,
    );

    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await paper(), light);
    for (const view of ["Game", "Lists", "Scenario", "Studies", "History"]) {
      await go(page, view);
      await page.locator("header [aria-current]", { hasText: view }).waitFor();
      for (const width of [768, 1024, 1366]) await assertFitsWidth(page, width);
      const unnamed = (controls) =>
        controls
          .filter(
            (each) =>
              !each.ariaLabel &&
              !each.labels?.length &&
              (each.tagName !== "BUTTON" || !each.textContent),
          )
          .map((each) => each.outerHTML);
      assert.deepEqual(await page.locator("input, select, button").evaluateAll(unnamed), []);
    }
  }));

test("a table stays chosen if the focus moves on before it is drawn", () =>
  working([], async (page) => {
    await page.getByRole("button", { name: "Races" }).evaluate((tab) => {
      tab.click();
      tab.nextElementSibling.focus();
    });
    await cell(page, "races.orc.steady").waitFor({ timeout: 5000 });
  }));

test("names with markup stay text", () => {
  const name = `<img src=x onerror="console.log(1)"> Éloi & co`;
  const quoted = JSON.stringify(name);
  const project = newProject();
  writeFileSync(
    join(project, "<b>odd.toml"),
    `name = ${quoted}\nextends = "valon"\n[troops.${quoted}]\nrace = "orc"\nweapons = ["musket"]\n`,
  );
  writeFileSync(
    join(project, "army.toml"),
    `name = ${quoted}\ncatalogue = "<b>odd.toml"\n[[units]]\ntroop = "orc-line"\ncount = 12\nname = ${quoted}\n`,
  );
  return working([project], async (page) => {
    await page.getByText(`Score of ${name}`).waitFor();
    await page.getByLabel(`${name}: Points`).fill("<img src=x>");
    await page.keyboard.press("Enter");
    await page.locator(".remarks", { hasText: "<img src=x>" }).waitFor();
    await press(page, "Undo");
    await runStudy(page, "Duel", 4);
    await shows(page, name);
    await press(resultOf(page), "Watch a typical battle");
    await shows(page, /^Battle/);
    assert.equal(await resultOf(page).locator("img").count(), 0);
    for (const view of ["History", "Lists", "Game"]) {
      await go(page, view);
      await page.locator("main", { hasText: name }).waitFor();
      assert.equal(await page.locator("img").count(), 0);
    }
  });
});
