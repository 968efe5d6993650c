-- Turns on, for one buffer, the features that Neovim leaves off.

local M = {}

---@param client vim.lsp.Client
---@param bufnr integer
function M.on_attach(client, bufnr)
  local group = vim.api.nvim_create_augroup(("puzzle-ls.%d.%d"):format(client.id, bufnr), {})
  vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
  require("puzzle-ls.lenses").enable(client, bufnr, group)
  require("puzzle-ls.highlights").enable(client, bufnr, group)
  require("puzzle-ls.overtype").enable(client, bufnr, group)
  require("puzzle-ls.unnamed").reopen_when_named(client, bufnr, group)
  vim.api.nvim_create_autocmd("LspDetach", {
    group = group,
    buffer = bufnr,
    callback = function(event)
      if event.data.client_id == client.id then
        require("puzzle-ls.overtype").disable(bufnr)
        vim.api.nvim_clear_autocmds({ group = group })
      end
    end,
  })
end

return M
