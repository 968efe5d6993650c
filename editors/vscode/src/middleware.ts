// Where the extension departs from what the language client would do.

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";
import { serverSettings } from "./settings";

/** `isUnsettled` says whether a text holds a key that is still on its way to its cell. */
export function middleware(isUnsettled: (uri: vscode.Uri) => boolean): Middleware {
  return {
    // The client's own answer would include the defaults.
    workspace: { configuration: ({ items }) => items.map(serverSettings) },
    // The extension places the keys itself.
    provideOnTypeFormattingEdits: () => [],
    handleDiagnostics: (uri, diagnostics, next) => {
      if (!isUnsettled(uri)) {
        next(uri, diagnostics);
      }
    },
    window: {
      // To copy the link or to cancel is an answer too, after which the server need not show it.
      showDocument: async (params, token, next) => {
        await next(params, token);
        return { success: true };
      },
    },
  };
}
