// The commands that export a file, a folder or a whole project.

import * as path from "node:path";
import * as vscode from "vscode";
import { ResponseError } from "vscode-languageclient/node";
import { messageOf } from "./errors";
import { PRINT, type PrintObjection, type PrintParams, type PrintResult } from "./protocol";
import type { Server } from "./server";

export interface Subject {
  uri: vscode.Uri;
  wholeProject: boolean;
}

interface Choice extends vscode.QuickPickItem {
  params: Partial<PrintParams>;
}

interface Form extends Choice {
  /** The first is the usual one. */
  extensions: string[];
  /** What follows the name of the source in that of the result. */
  suffix?: string;
  hasPages?: true;
}

export const PRINTED: Form = {
  label: "PDF",
  description: "A book or a sheet, with the answers",
  params: {},
  extensions: ["pdf", "html"],
  hasPages: true,
};

const FORMS: Form[] = [
  PRINTED,
  {
    label: "Worksheet",
    description: "A PDF with a name line and no answers",
    params: { worksheet: true },
    extensions: ["pdf"],
    suffix: "-worksheet",
    hasPages: true,
  },
  {
    label: "Page to play on",
    description: "One file that opens in any browser",
    params: { to: "web" },
    extensions: ["html"],
    suffix: "-play",
  },
  { label: "PNG images", params: { wordList: true }, extensions: ["png"] },
  {
    label: "PNG images of the answers",
    params: { solution: true },
    extensions: ["png"],
    suffix: "-answer",
  },
  { label: "SVG images", params: { wordList: true }, extensions: ["svg"] },
  {
    label: "SVG images of the answers",
    params: { solution: true },
    extensions: ["svg"],
    suffix: "-answer",
  },
  {
    label: "HTML",
    description: "Pages to print from a browser",
    params: {},
    extensions: ["html"],
    hasPages: true,
  },
];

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
  const isBook = subject.wholeProject || path.posix.basename(subject.uri.path) === PROJECT_FILE;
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
      it.isDirty && path.posix.basename(it.uri.path) === PROJECT_FILE;
    await Promise.all(
      vscode.workspace.textDocuments.filter(isUnsavedProject).map((it) => it.save()),
    );
    const result = await request(server, {
      textDocument: { uri: subject.uri.toString() },
      wholeProject: subject.wholeProject,
      output: target.fsPath,
      ...form.params,
      ...layout.params,
    });
    if (result) {
      void report(result);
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
  const { name } = path.posix.parse(isBook ? beside.path : source.path);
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

function canForce(error: unknown): boolean {
  const data: unknown = error instanceof ResponseError ? error.data : undefined;
  return (data as PrintObjection | undefined)?.canForce === true;
}

async function report({ files, warnings }: PrintResult): Promise<void> {
  const first = files[0] ?? "";
  const others = files.length > 1 ? ` and ${files.length - 1} more` : "";
  const message = [`Exported ${path.basename(first)}${others}.`, ...warnings].join(" ");
  if (await vscode.window.showInformationMessage(message.replaceAll("](", "] ("), "Open")) {
    await open(vscode.Uri.file(first));
  }
}

async function open(file: vscode.Uri): Promise<void> {
  const isRemote = vscode.env.remoteName !== undefined;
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
