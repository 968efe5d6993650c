import * as vscode from "vscode";

export const SECTION = "puzzle-ls";
export const SERVER_PATH_SETTING = `${SECTION}.server.path`;

/** The whole section. In an untrusted workspace VS Code leaves the restricted values out. */
export function serverSettings(): unknown {
  return vscode.workspace.getConfiguration().get(SECTION);
}

/** Empty when unset. The setting has machine scope, so no workspace can name a program to run. */
export function configuredServerPath(): string {
  const value = vscode.workspace.getConfiguration().get(SERVER_PATH_SETTING);
  return typeof value === "string" ? value.trim() : "";
}
