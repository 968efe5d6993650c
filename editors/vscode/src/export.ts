// The commands that export a file, a folder or a whole project.

import * as vscode from "vscode";
import { canForce, FORMS, type Choice, type Form } from "../../common/exports";
import { messageOf } from "../../common/errors";
import { PRINT, type PrintParams, type PrintResult } from "../../common/protocol";
import type { HandedFile } from "../../common/wasm/messages";
import { baseName } from "./documents";
import type { Server } from "./server";

export interface Subject {
  uri: vscode.Uri;
  wholeProject: boolean;
}

const LAYOUTS: Choice[] = [
  {
    label: "The project's layout",
    description: "Without a project, 1 puzzle per page",
    params: {},
  },
  { label: "1 puzzle per page", params: { perPage: 1 } },
  ...[2, 4, 6].map((perPage) => ({ label: `${perPage} puzzles per page`, params: { perPage } })),
];

const PROJECT_FILE = "puzzle-ls.toml";
/** A quick export shows no progress, since VS Code hides a message that comes in a burst of others. */
const PROGRESS_DELAY_MS = 800;
const TITLE = "Export";

/** The server's message may quote the file, and a notification would make links of its brackets. */
const AS_DIALOG = { modal: true };

export async function exportPuzzles(
  server: Server,
  subject: Subject,
  chosen?: Form,
): Promise<void> {
  const form = chosen ?? (await vscode.window.showQuickPick(FORMS, { title: TITLE }));
  const isBook = subject.wholeProject || baseName(subject.uri.path) === PROJECT_FILE;
  const layout =
    form?.hasPages && !isBook
      ? await vscode.window.showQuickPick(LAYOUTS, { title: TITLE })
      : LAYOUTS[0];
  const target = form && layout && (await askForTarget(subject.uri, isBook, form));
  if (!target) {
    return;
  }
  try {
    const isUnsavedProject = (it: vscode.TextDocument) =>
      it.isDirty && baseName(it.uri.path) === PROJECT_FILE;
    await Promise.all(
      vscode.workspace.textDocuments.filter(isUnsavedProject).map((it) => it.save()),
    );
    if (subject.uri.scheme !== "file") {
      // The server cannot read it by itself.
      await vscode.workspace.openTextDocument(subject.uri);
    }
    const result = await request(server, {
      textDocument: { uri: subject.uri.toString() },
      wholeProject: subject.wholeProject,
      output: server.pathOf(target),
      ...form.params,
      ...layout.params,
    });
    if (result) {
      await writeHandedFiles(server.takeFiles(), target);
      void report(result, target);
    }
  } catch (error) {
    void vscode.window.showErrorMessage(`Could not export: ${messageOf(error)}`, AS_DIALOG);
  }
}

async function askForTarget(
  source: vscode.Uri,
  isBook: boolean,
  form: Form,
): Promise<vscode.Uri | undefined> {
  const isUntitled = source.scheme === "untitled";
  const isFolder =
    !isUntitled &&
    (await vscode.workspace.fs.stat(source).then(
      (it) => (it.type & vscode.FileType.Directory) !== 0,
      () => false,
    ));
  const beside = isFolder ? source : vscode.Uri.joinPath(source, "..");
  const folder = isUntitled ? vscode.workspace.workspaceFolders?.[0]?.uri : beside;
  const name = baseName(isBook ? beside.path : source.path).replace(/(?<=.)\.[^.]*$/, "");
  return vscode.window.showSaveDialog({
    defaultUri:
      folder &&
      vscode.Uri.joinPath(folder, `${name}${form.suffix ?? ""}.${form.extensions[0] ?? ""}`),
    filters: Object.fromEntries(form.extensions.map((it) => [it.toUpperCase(), [it]])),
  });
}

/** Gives nothing if the user cancels, or would rather fix a puzzle first. */
async function request(
  server: Server,
  params: PrintParams,
): Promise<PrintResult | null | undefined> {
  const cancellation = new vscode.CancellationTokenSource();
  const response = server.request(PRINT, params, cancellation.token);
  const timer = setTimeout(() => void showProgress(response, cancellation), PROGRESS_DELAY_MS);
  try {
    return await response.finally(() => {
      clearTimeout(timer);
    });
  } catch (error) {
    if (cancellation.token.isCancellationRequested) {
      return undefined;
    }
    if (!canForce(error)) {
      throw error;
    }
    const choice = await vscode.window.showWarningMessage(
      messageOf(error),
      AS_DIALOG,
      "Export Anyway",
    );
    return choice && request(server, { ...params, force: true });
  }
}

async function showProgress(
  work: Promise<unknown>,
  cancellation: vscode.CancellationTokenSource,
): Promise<void> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Exporting the puzzles",
    cancellable: true,
  };
  await vscode.window.withProgress(options, async (_, token) => {
    token.onCancellationRequested(() => {
      cancellation.cancel();
    });
    await Promise.allSettled([work]);
  });
}

/** In a browser the server has no disk, so it hands its files over. It has seen none that they replace. */
async function writeHandedFiles(files: HandedFile[], target: vscode.Uri): Promise<void> {
  const { fs } = vscode.workspace;
  const others = files.filter(({ path }) => path !== target.path);
  const found = await Promise.allSettled(others.map(({ path }) => fs.stat(target.with({ path }))));
  const taken = others.find((_, index) => found[index]?.status === "fulfilled");
  if (taken) {
    throw new Error(`${baseName(taken.path)} is there already. Choose another name, or delete it.`);
  }
  for (const { path, bytes } of files) {
    await fs.writeFile(target.with({ path }), bytes);
  }
}

async function report({ files, warnings }: PrintResult, target: vscode.Uri): Promise<void> {
  const first = files[0] ?? "";
  const others = files.length > 1 ? ` and ${files.length - 1} more` : "";
  const message = [`Exported ${baseName(first)}${others}.`, ...warnings].join(" ");
  if (await vscode.window.showInformationMessage(message.replaceAll("](", "] ("), "Open")) {
    await open(vscode.Uri.joinPath(target, "..", baseName(first)));
  }
}

async function open(file: vscode.Uri): Promise<void> {
  const isRemote = vscode.env.remoteName !== undefined || file.scheme !== "file";
  if (/\.(png|svg)$/i.test(file.path) || (isRemote && !vscode.workspace.getWorkspaceFolder(file))) {
    await vscode.commands.executeCommand("vscode.open", file);
  } else if (!isRemote) {
    await vscode.env.openExternal(file);
  } else {
    // The user's own programs cannot reach a file on another machine.
    await vscode.commands.executeCommand("workbench.files.action.refreshFilesExplorer");
    await vscode.commands.executeCommand("revealInExplorer", file);
    await vscode.commands.executeCommand("explorer.download");
  }
}
