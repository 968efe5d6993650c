-- Buffers with no file name. Neovim gives them all one URI, and cannot find them again by it.

local M = {}

local UNNAMED_URI = "file://"

---@param bufnr integer
---@return boolean
local function is_unnamed(bufnr)
  return vim.api.nvim_buf_is_loaded(bufnr) and vim.api.nvim_buf_get_name(bufnr) == ""
end

---@param client vim.lsp.Client
---@return integer?
local function unnamed_buffer_of(client)
  return vim.iter(vim.tbl_keys(client.attached_buffers)):find(is_unnamed)
end

---@param diagnostic lsp.Diagnostic
---@param bufnr integer
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return vim.Diagnostic.Set
local function to_vim_diagnostic(diagnostic, bufnr, encoding)
  ---@param position lsp.Position
  ---@return integer
  local function byte_column(position)
    local line = vim.api.nvim_buf_get_lines(bufnr, position.line, position.line + 1, false)[1]
    return vim.str_byteindex(line or "", encoding, position.character, false)
  end

  local range = diagnostic.range
  return {
    lnum = range.start.line,
    col = byte_column(range.start),
    end_lnum = range["end"].line,
    end_col = byte_column(range["end"]),
    severity = diagnostic.severity,
    message = diagnostic.message,
    source = diagnostic.source,
    code = diagnostic.code,
    user_data = { lsp = diagnostic },
  }
end

---One server takes every buffer, except that a second unnamed one would overwrite the first.
---@param client vim.lsp.Client
---@param config vim.lsp.ClientConfig
---@return boolean
function M.reuse_client(client, config)
  if client.name ~= config.name or client:is_stopped() then
    return false
  end
  local current = vim.api.nvim_get_current_buf()
  local held = unnamed_buffer_of(client)
  return held == nil or held == current or not is_unnamed(current)
end

---Neovim's own handler would put an unnamed buffer's diagnostics in a new, empty buffer.
---@param err lsp.ResponseError?
---@param params lsp.PublishDiagnosticsParams
---@param context lsp.HandlerContext
function M.on_publish_diagnostics(err, params, context)
  if params.uri ~= UNNAMED_URI then
    vim.lsp.handlers[context.method](err, params, context)
    return
  end
  local client = vim.lsp.get_client_by_id(context.client_id)
  local bufnr = client and unnamed_buffer_of(client)
  if not (client and bufnr) then
    return
  end
  local diagnostics = vim.tbl_map(function(diagnostic)
    return to_vim_diagnostic(diagnostic, bufnr, client.offset_encoding)
  end, params.diagnostics)
  vim.diagnostic.set(vim.lsp.diagnostic.get_namespace(client.id, false), bufnr, diagnostics)
end

---`:write NAME` wipes out an unnamed buffer's autocommands, among them Neovim's own that would tell
---the server of the name. So the buffer is closed under the old URI and opened under the new.
---@param client vim.lsp.Client
---@param bufnr integer
---@param group integer
function M.reopen_when_named(client, bufnr, group)
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = bufnr,
    nested = true,
    callback = function()
      if not is_unnamed(bufnr) then
        return
      end
      vim.lsp.buf_detach_client(bufnr, client.id)
      vim.schedule(function()
        if vim.api.nvim_buf_is_loaded(bufnr) then
          vim.lsp.buf_attach_client(bufnr, client.id)
        end
      end)
    end,
  })
end

return M
