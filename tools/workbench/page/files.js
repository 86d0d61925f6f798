// The dialogs that write in the project's folder: starting it, saving to it, and dropping files on it.
import { call, fileOf, problemsOf } from "./api.js";
import { actions, button, field, problemList, selectField, textInput } from "./controls.js";
import { el, update } from "./dom.js";
import { followProject } from "./project.js";
import { attempt, inputsOf, state, tell } from "./state.js";

/** @import { Problem } from "./api.js" */

/**
 * Shows a form until its action succeeds, or it is dismissed. Returns whether it succeeded.
 * @param {string} title
 * @param {(draw: () => void) => {fields: import("./dom.js").Child, label: string, risky?: boolean}} form  If it is risky, Enter cancels it.
 * @param {() => Promise<unknown>} act  What it throws is shown.
 * @param {Problem[]} [problems]
 * @returns {Promise<boolean>}
 */
export function ask(title, form, act, problems = []) {
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = title;
  let busy = false;
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      if ((await act()) !== false) dialog.close("done");
      problems = [];
    } catch (error) {
      problems = problemsOf(error);
    }
    busy = false;
    draw();
  };
  const draw = () => {
    const { fields, label, risky } = form(draw);
    const buttons = actions(
      el.button({ class: "primary" }, label),
      button("Cancel", () => dialog.close(), { autofocus: risky }),
    );
    update(dialog, [
      el.form({ onsubmit: submit }, el.h2(title), el.div(fields), problemList(problems), buttons),
    ]);
  };
  draw();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
  });
}

/**
 * Returns whether the user agrees to lose it.
 * @param {string} title
 * @param {string} loss
 * @param {string} label
 */
export const askToDiscard = (title, loss, label = "Discard") =>
  ask(
    title,
    () => ({ fields: el.p(loss), label, risky: true }),
    async () => true,
  );

/**
 * @param {string} name
 * @param {boolean} starter  Whether it gets a small game to edit.
 */
export async function startProject(name = "my-game", starter = true) {
  const { folder, parent_of_new: parent, systems } = state.project;
  let system = state.game?.system ?? systems[0].name;
  let form = "workbook";
  const forms = [
    { name: "workbook", title: "One workbook, for Excel or LibreOffice" },
    { name: "text", title: "TOML and CSV files" },
  ];
  const fields = () => [
    el.p(
      starter
        ? "You get a small game to edit: a catalogue, two lists and a scenario. Its numbers are our house values."
        : "Files are kept in a project's folder, so this needs one first.",
    ),
    folder
      ? el.p(`They go in ${folder}.`)
      : field(
          "Folder",
          textInput(name, (value) => (name = value)),
          `It is made in ${parent}.`,
        ),
    starter && selectField("Rule system", systems, system, (value) => (system = value)),
    starter && selectField("Keep the game in", forms, form, (value) => (form = value)),
  ];
  const act = () =>
    call("POST", "project", {
      name: folder ? "" : name.trim(),
      ...(starter && { system, workbook: form === "workbook" }),
    });
  if (!(await ask("Start a project", () => ({ fields: fields(), label: "Start" }), act)))
    return false;
  const file = form === "workbook" ? "catalogue.xlsx" : "catalogue.toml";
  await followProject(starter ? file : undefined);
  if (starter)
    tell(
      `Your game is ${state.project.folder}/${file}. If you edit it there, this page follows each time that you save. What you change on this page is saved in a file beside it.`,
    );
  return true;
}

/**
 * What replacing the file would lose. Nothing, unless these refuse a save that could replace one.
 * @param {Problem[]} problems
 */
const lossesOf = ([refusal, ...losses]) =>
  refusal?.options.includes("replace") ? losses.map(({ message }) => message) : undefined;

/**
 * The file to offer in saving something: its own, or else one that is not there yet.
 * @param {string} stem
 * @param {string} [own]  The file that it was read from, or last saved in.
 * @param {string} extension
 */
export function offeredFile(stem, own, extension = ".toml") {
  if (own && state.project.replaceable.includes(own)) return own;
  const taken = new Set(state.project.versions.map((each) => fileOf(each).toLowerCase()));
  let file = stem + extension;
  for (let number = 2; taken.has(file); number += 1) file = `${stem}-${number}${extension}`;
  return file;
}

/**
 * Asks for a name, and asks again before it replaces a file. Returns the name, if it saved.
 * @param {{title: string, help: string, file: string}} wording
 * @param {(file: string, replace: boolean) => Promise<unknown>} send
 * @param {Problem[]} [problems]  Of an attempt that was made without asking.
 */
async function askToSave({ title, help, file }, send, problems = []) {
  let losses = lossesOf(problems);
  /** @param {() => void} draw */
  const form = (draw) => {
    /** @param {string} value */
    const rename = (value) => {
      [file, losses] = [value, undefined];
      draw();
    };
    const question =
      losses &&
      el.div(
        { class: "warning", role: "alert" },
        el.p(`The workbench saved ${file} before. Replace it, or choose another name.`),
        losses.map((loss) => el.p(loss)),
      );
    return {
      fields: [field("File name", textInput(file, rename), help), question],
      label: losses ? "Replace" : "Save",
    };
  };
  const act = () =>
    send(file.trim(), Boolean(losses)).catch((error) => {
      losses = lossesOf(problemsOf(error));
      if (!losses) throw error;
      return false;
    });
  return (await ask(title, form, act, losses ? [] : problems)) ? file.trim() : undefined;
}

/**
 * Returns the file's name, if it saved. That has the extension of the one that is offered.
 * @param {{title: string, help: string, file: string}} wording
 * @param {object} content  The keys that tell the server what to save.
 */
export async function saveFile(wording, content) {
  if (!state.project.folder && !(await startProject("my-game", false))) return undefined;
  /** @param {string} name */
  const whole = (name) =>
    /\.[a-z]\w*$/i.test(name) ? name : name + wording.file.replace(/^.*\./, ".");
  const name = await askToSave(wording, (file, replace) =>
    call("POST", "files", { ...content, file: whole(file), replace }),
  );
  return name && whole(name);
}

/** Follows the project, now that it has this file, and offers to open a catalogue. @param {string} file */
export async function announce(file) {
  await followProject();
  const open = () => attempt(() => followProject(file).then(() => (location.hash = "#/game")));
  const isCatalogue = inputsOf("catalogue").some(({ name }) => name === file);
  tell(`Saved ${file}.`, [], isCatalogue ? { text: "Open it", act: open } : undefined);
}

/**
 * Opens the browser's own dialog for choosing files.
 * @param {{accept: string, multiple?: boolean}} wanted
 * @param {(files: File[]) => Promise<unknown>} use
 */
export function chooseFiles(wanted, use) {
  const input = Object.assign(document.createElement("input"), { type: "file", ...wanted });
  input.addEventListener("change", () => attempt(() => use([...(input.files ?? [])])));
  input.click();
}

/** Copies the files into the project, and shows a catalogue if one of them is that. @param {File[]} files */
export async function addFiles(files) {
  if (files.length === 0) return;
  if (!state.project.folder && !(await startProject(files[0].name.replace(/\.\w+$/, ""), false)))
    return;
  const copied = [];
  for (const file of files) {
    /** @type {(name: string, replace: boolean) => Promise<unknown>} */
    const send = (name, replace) =>
      call("PUT", `files?${new URLSearchParams({ file: name, replace: String(replace) })}`, file);
    const wording = {
      title: `Add ${file.name}`,
      help: "A copy goes in the project's folder.",
      file: file.name,
    };
    const name = await send(file.name, false).then(
      () => file.name,
      (error) => askToSave(wording, send, problemsOf(error)),
    );
    if (!name) continue;
    copied.push(name);
    await followProject(name);
  }
  if (copied.length > 0)
    tell(
      `Copied ${copied.join(", ")} to ${state.project.folder}. This page follows the copy there, so edit that one.`,
    );
}
