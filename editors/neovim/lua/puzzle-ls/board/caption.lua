-- The words of a step or a hint, in a window of their own, since a board may fill the screen.

local M = {}

---@type integer?
local window

---@return integer
local function open()
  local bufnr = vim.api.nvim_create_buf(false, true)
  vim.bo[bufnr].bufhidden = "wipe"
  vim.api.nvim_buf_set_name(bufnr, "puzzle-ls://step")
  local opened = vim.api.nvim_open_win(bufnr, false, { split = "below", win = -1, height = 1 })
  local options = vim.wo[opened][0]
  options.number, options.relativenumber, options.list, options.spell = false, false, false, false
  options.wrap, options.linebreak, options.signcolumn = true, true, "no"
  options.winfixbuf, options.winfixheight = true, true
  return opened
end

---Without a text, the window is closed.
---@param text string?
function M.show(text)
  window = window and vim.api.nvim_win_is_valid(window) and window or nil
  if not text then
    if window and vim.fn.winnr("$") > 1 then
      vim.api.nvim_win_close(window, true)
    end
    return
  end
  window = window or open()
  local bufnr = vim.api.nvim_win_get_buf(window)
  vim.bo[bufnr].modifiable = true
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, false, vim.split(text, "\n"))
  vim.bo[bufnr].modifiable = false
  local height = vim.api.nvim_win_text_height(window, {}).all
  vim.api.nvim_win_set_height(window, math.min(height, vim.o.lines - 8))
  vim.api.nvim_win_call(window, function()
    vim.fn.winrestview({ lnum = 1, col = 0, topline = 1, skipcol = 0 })
  end)
end

return M
