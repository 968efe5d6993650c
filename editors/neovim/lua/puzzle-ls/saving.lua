-- Tells the server which writes are automatic, since Neovim calls every one manual.

local M = {}

local AFTER_DELAY = 2

---@param client vim.lsp.Client
---@param bufnr integer
---@param group integer
function M.enable(client, bufnr, group)
  -- Timers and autocommands write without a command line.
  local is_typed = false
  vim.api.nvim_create_autocmd("CmdlineLeave", {
    group = group,
    callback = function()
      is_typed = true
      vim.schedule(function()
        is_typed = false
      end)
    end,
  })
  vim.api.nvim_create_autocmd("BufWritePre", {
    group = group,
    buffer = bufnr,
    callback = function()
      if not is_typed then
        local document = vim.lsp.util.make_text_document_params(bufnr)
        client:notify("textDocument/willSave", { textDocument = document, reason = AFTER_DELAY })
      end
    end,
  })
end

return M
