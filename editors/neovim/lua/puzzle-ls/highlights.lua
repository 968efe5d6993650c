-- Lights up what belongs to the text under the cursor: a word's path, a digit's copies.

local M = {}

---@param client vim.lsp.Client
---@param bufnr integer
local function request(client, bufnr)
  local function cursor_params()
    return vim.lsp.util.make_position_params(0, client.offset_encoding)
  end
  local params = cursor_params()
  client:request("textDocument/documentHighlight", params, function(_, highlights, context)
    local is_current = vim.api.nvim_get_current_buf() == bufnr
      and context.version == vim.lsp.util.buf_versions[bufnr]
      and vim.deep_equal(params, cursor_params())
    if is_current then
      -- Clearing only now keeps a path from blinking as the cursor moves along its word.
      vim.lsp.util.buf_clear_references(bufnr)
      vim.lsp.util.buf_highlight_references(bufnr, highlights or {}, client.offset_encoding)
    end
  end, bufnr)
end

---@param client vim.lsp.Client
---@param bufnr integer
---@param group integer
function M.enable(client, bufnr, group)
  -- The usual CursorHold comes four seconds late by default.
  vim.api.nvim_create_autocmd({ "CursorMoved", "TextChanged", "InsertLeave" }, {
    group = group,
    buffer = bufnr,
    callback = function()
      request(client, bufnr)
    end,
  })
  vim.api.nvim_create_autocmd({ "InsertEnter", "BufLeave", "LspDetach" }, {
    group = group,
    buffer = bufnr,
    callback = function()
      vim.lsp.util.buf_clear_references(bufnr)
    end,
  })
end

return M
