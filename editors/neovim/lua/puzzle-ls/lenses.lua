-- The summary of each puzzle. Neovim 0.12 keeps code lenses up to date; 0.11 has to be told when.

local M = {}

local IS_AUTOMATIC = vim.fn.has("nvim-0.12") == 1

---0.11's `codelens.refresh()` drops a request while another is out, and so can miss the last edit.
---@param client vim.lsp.Client
---@param bufnr integer
local function request(client, bufnr)
  local params = { textDocument = vim.lsp.util.make_text_document_params(bufnr) }
  client:request("textDocument/codeLens", params, function(err, lenses, context)
    if context.version == vim.lsp.util.buf_versions[bufnr] then
      ---@diagnostic disable-next-line: deprecated
      vim.lsp.codelens.on_codelens(err, lenses, context)
    end
  end, bufnr)
end

---@param client vim.lsp.Client
---@param bufnr integer
---@param group integer
function M.enable(client, bufnr, group)
  if IS_AUTOMATIC then
    vim.lsp.codelens.enable(true, { bufnr = bufnr })
    return
  end
  request(client, bufnr)
  -- This event comes in the current buffer, whichever one was edited.
  vim.api.nvim_create_autocmd("LspNotify", {
    group = group,
    callback = function(event)
      local sent = event.data
      if
        sent.method == "textDocument/didChange"
        and sent.client_id == client.id
        and sent.params.textDocument.uri == vim.uri_from_bufnr(bufnr)
      then
        request(client, bufnr)
      end
    end,
  })
end

---The server asks for this when lenses change with no edit, as after a new setting. 0.11 does not
---know the request, and 0.12 ignores it in a buffer that has been edited.
---@param context lsp.HandlerContext
---@return vim.NIL
function M.on_refresh(_, _, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  for bufnr in pairs(client.attached_buffers) do
    if not IS_AUTOMATIC then
      request(client, bufnr)
    elseif vim.lsp.codelens.is_enabled({ bufnr = bufnr }) then
      vim.lsp.codelens.enable(false, { bufnr = bufnr })
      vim.lsp.codelens.enable(true, { bufnr = bufnr })
    end
  end
  return vim.NIL
end

return M
