local unnamed = require("puzzle-ls.unnamed")

---@type vim.lsp.Config
return {
  cmd = { require("puzzle-ls.program").find(), "--stdio" },
  filetypes = { "sudoku", "wordgrid" },
  root_markers = { "puzzle-ls.toml", ".git" },
  reuse_client = unnamed.reuse_client,
  capabilities = {
    workspace = { codeLens = { refreshSupport = true } },
    experimental = { puzzleCommands = true },
  },
  commands = require("puzzle-ls.commands"),
  handlers = {
    ["textDocument/publishDiagnostics"] = unnamed.on_publish_diagnostics,
    ["workspace/codeLens/refresh"] = require("puzzle-ls.lenses").on_refresh,
  },
}
