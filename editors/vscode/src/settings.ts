import * as vscode from "vscode";

export const SECTION = "puzzle-ls";
export const SERVER_PATH_SETTING = `${SECTION}.server.path`;

/**
 * The settings that the user has chosen. A default must not be sent, since it would override the
 * project file. In an untrusted workspace VS Code leaves the restricted values out.
 */
export function serverSettings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration(SECTION);
  const isChosen = ([key]: [string, unknown]) => {
    const scopes = section.inspect(key);
    return (scopes?.workspaceValue ?? scopes?.globalValue) !== undefined;
  };
  const all = vscode.workspace.getConfiguration().get<object>(SECTION, {});
  return Object.fromEntries(Object.entries(all).filter(isChosen));
}

/** Empty when unset. The setting has machine scope, so no workspace can name a program to run. */
export function configuredServerPath(): string {
  const value = vscode.workspace.getConfiguration().get(SERVER_PATH_SETTING);
  return typeof value === "string" ? value.trim() : "";
}
