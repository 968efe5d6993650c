-- What the file type plugins of both languages do.

local program = require("puzzle-ls.program")

local M = {}

---Neovim itself reports a missing server only in its log.
local function warn_of_missing_server()
  local name = vim.lsp.config and program.configured()
  if name and vim.fn.executable(name) == 0 then
    vim.notify_once(
      ("%s was not found. Run :checkhealth puzzle-ls"):format(name),
      vim.log.levels.WARN
    )
  end
end

function M.set_up()
  if vim.b.did_ftplugin then
    return
  end
  vim.b.did_ftplugin = 1
  vim.bo.commentstring = "# %s"
  vim.bo.comments = ":#,://"
  vim.b.undo_ftplugin = "setlocal commentstring< comments<"
  warn_of_missing_server()
end

return M
