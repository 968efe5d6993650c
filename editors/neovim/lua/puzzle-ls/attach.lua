-- Turns on, for one buffer, the features that Neovim leaves off.

local M = {}

---One server takes every buffer, so it has to be told of each further project.
---@param client vim.lsp.Client
---@param bufnr integer
local function add_project(client, bufnr)
  local markers = vim.lsp.config.puzzle_ls.root_markers
  local root = markers and vim.api.nvim_buf_get_name(bufnr) ~= "" and vim.fs.root(bufnr, markers)
  local is_known = vim.iter(client.workspace_folders or {}):any(function(folder)
    return folder.name == root
  end)
  if root and not is_known then
    local folder = { uri = vim.uri_from_fname(root), name = root }
    client.workspace_folders = vim.list_extend({ folder }, client.workspace_folders or {})
    local event = { added = { folder }, removed = {} }
    client:notify("workspace/didChangeWorkspaceFolders", { event = event })
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
function M.on_attach(client, bufnr)
  add_project(client, bufnr)
  local group = vim.api.nvim_create_augroup(("puzzle-ls.%d.%d"):format(client.id, bufnr), {})
  vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
  require("puzzle-ls.lenses").enable(client, bufnr, group)
  require("puzzle-ls.highlights").enable(client, bufnr, group)
  require("puzzle-ls.typing").enable(client, bufnr, group)
  require("puzzle-ls.saving").enable(client, bufnr, group)
  require("puzzle-ls.unnamed").reopen_when_named(client, bufnr, group)
  vim.api.nvim_create_autocmd("LspDetach", {
    group = group,
    buffer = bufnr,
    callback = function(event)
      if event.data.client_id == client.id then
        require("puzzle-ls.typing").disable(bufnr)
        vim.api.nvim_clear_autocmds({ group = group })
      end
    end,
  })
end

return M
