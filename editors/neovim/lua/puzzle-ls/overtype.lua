-- Sends each key to the server's on-type formatting, which makes it replace a dot.
--
-- Neovim's own support, from 0.12 on, waits for no answer and never hears of Backspace. Here each
-- key is dealt with before the next, so fast typing and macros fill in a grid correctly.

local M = {}

local METHOD = "textDocument/onTypeFormatting"
local TIMEOUT_MS = 300
-- The server takes this key for a deletion.
local BACKSPACE = "\b"

local namespace = vim.api.nvim_create_namespace("puzzle-ls.overtype")

---@type table<integer, vim.lsp.Client>
local clients = {}

---@param codepoint integer
function M.report(codepoint)
  local bufnr = vim.api.nvim_get_current_buf()
  local client = clients[bufnr]
  if not client then
    return
  end
  local params =
    vim.tbl_extend("force", vim.lsp.util.make_position_params(0, client.offset_encoding), {
      ch = vim.fn.nr2char(codepoint),
      options = { tabSize = vim.bo.tabstop, insertSpaces = vim.bo.expandtab },
    })
  local response = client:request_sync(METHOD, params, TIMEOUT_MS, bufnr)
  if not (response and response.result) then
    return
  end
  local cursor = vim.api.nvim_win_get_cursor(0)
  local mark = vim.api.nvim_buf_set_extmark(
    bufnr,
    namespace,
    cursor[1] - 1,
    cursor[2],
    { right_gravity = false }
  )
  vim.lsp.util.apply_text_edits(response.result, bufnr, client.offset_encoding)
  local moved = vim.api.nvim_buf_get_extmark_by_id(bufnr, namespace, mark, {})
  vim.api.nvim_buf_del_extmark(bufnr, namespace, mark)
  vim.api.nvim_win_set_cursor(0, { moved[1] + 1, moved[2] })
end

-- Reports a key as soon as Neovim has acted on it, ahead of any keys that are waiting.
---@param key string
local function report_soon(key)
  if vim.g.puzzle_ls_overtype ~= false and vim.api.nvim_get_mode().mode:sub(1, 1) == "i" then
    local command = ("<Cmd>lua require('puzzle-ls.overtype').report(%d)<CR>"):format(
      vim.fn.char2nr(key)
    )
    vim.api.nvim_feedkeys(vim.keycode(command), "in", false)
  end
end

-- Enter and Backspace insert no character, so no autocommand tells of them.
---@param key string
local function on_key(key)
  if not clients[vim.api.nvim_get_current_buf()] then
    return
  end
  if key == "\r" then
    report_soon("\n")
  elseif key == vim.keycode("<BS>") then
    local before = vim.api.nvim_get_current_line():sub(1, vim.api.nvim_win_get_cursor(0)[2])
    if before:find("[%a1-9\128-\255]$") then
      report_soon(BACKSPACE)
    end
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
---@param group integer
function M.enable(client, bufnr, group)
  clients[bufnr] = client
  vim.on_key(on_key, namespace)
  vim.api.nvim_create_autocmd("InsertCharPre", {
    group = group,
    buffer = bufnr,
    callback = function()
      report_soon(vim.v.char)
    end,
  })
end

---@param bufnr integer
function M.disable(bufnr)
  clients[bufnr] = nil
end

return M
