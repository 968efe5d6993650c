-- In a grid, turns each key of Insert mode into its final edit, before the next key is read.

local Grid = require("puzzle-ls.typing.grid")

local M = {}

local METHOD = "puzzle-ls/forms"
---A key waits this long for the places of the cells, if it comes right after another kind of edit.
local TIMEOUT_MS = 3000

local NAMED_KEYS = {
  [vim.keycode("<BS>")] = "Backspace",
  [vim.keycode("<C-h>")] = "Backspace",
  [vim.keycode("<Del>")] = "Delete",
  [vim.keycode("<CR>")] = "Enter",
  [vim.keycode("<kEnter>")] = "Enter",
  [vim.keycode("<Tab>")] = "\t",
  [vim.keycode("<Left>")] = "Left",
  [vim.keycode("<Right>")] = "Right",
  [vim.keycode("<Up>")] = "Up",
  [vim.keycode("<Down>")] = "Down",
}
local ARROWS = { "Left", "Right", "Up", "Down" }
local JUMPS = vim.tbl_map(vim.keycode, { "<Home>", "<End>", "<LeftMouse>", "<C-o>" })

---@class PuzzleTypist
---@field client vim.lsp.Client
---@field bufnr integer
---@field page? { tick: integer, range: lsp.Range, grids: PuzzleGrid[] } For one state of the text.
---@field caret? PuzzleCaret Where the last key left the cursor.
---@field is_writing boolean Ordinary typing stays ordinary until the cursor is moved.
local Typist = {}
Typist.__index = Typist

---@type table<integer, PuzzleTypist>
local typists = {}
---@type PuzzleMove?
local next_move

---@return boolean
function Typist:knows_grids()
  local page, line = self.page, vim.fn.line(".") - 1
  return page ~= nil
    and page.tick == vim.b[self.bufnr].changedtick
    and page.range.start.line <= line
    and line <= page.range["end"].line
end

---@param tick integer The state of the text that was asked about.
---@param answer PuzzleFormsResult?
function Typist:learn(tick, answer)
  local is_current = vim.api.nvim_buf_is_loaded(self.bufnr)
    and tick == vim.b[self.bufnr].changedtick
  if type(answer) == "table" and is_current and not self:knows_grids() then
    local grids = vim.tbl_map(function(form)
      return Grid.new(self.bufnr, form, self.client.offset_encoding)
    end, answer.forms)
    self.page, self.caret = { tick = tick, range = answer.range, grids = grids }, nil
  end
end

---@return lsp.TextDocumentPositionParams
function Typist:cursor_params()
  return vim.lsp.util.make_position_params(0, self.client.offset_encoding)
end

---Asks ahead of the next key.
function Typist:look()
  if not self.is_writing and not self:knows_grids() then
    local tick = vim.b.changedtick
    ---@diagnostic disable-next-line: param-type-mismatch
    self.client:request(METHOD, self:cursor_params(), function(_, answer)
      self:learn(tick, answer)
    end, self.bufnr)
  end
end

---@return PuzzleCaret?
function Typist:caret_at_cursor()
  if not self:knows_grids() then
    ---@diagnostic disable-next-line: param-type-mismatch
    local response = self.client:request_sync(METHOD, self:cursor_params(), TIMEOUT_MS, self.bufnr)
    self:learn(vim.b.changedtick, response and response.result)
  end
  local cursor = vim.api.nvim_win_get_cursor(0)
  if not self:knows_grids() then
    return nil
  elseif self.caret and vim.deep_equal(self.caret.grid:cursor(self.caret), cursor) then
    return self.caret
  end
  for _, grid in ipairs(self.page.grids) do
    local caret = grid:caret_at(cursor[1] - 1, cursor[2])
    if caret then
      return caret
    end
  end
end

---Says whether the key was taken. The text is locked here, so the edit is put ahead of the next key.
---@param key string
---@return boolean
function Typist:take(key)
  local is_on = vim.g.puzzle_ls_overtype ~= false and vim.bo.modifiable
  if not is_on or vim.api.nvim_get_mode().mode ~= "i" or vim.fn.pumvisible() == 1 then
    return false
  end
  local caret = not self.is_writing and self:caret_at_cursor() or nil
  next_move = caret and caret.grid:move(caret, key)
  if next_move then
    vim.api.nvim_feedkeys(
      vim.keycode("<Cmd>lua require('puzzle-ls.typing').apply()<CR>"),
      "in",
      false
    )
  else
    self.caret, self.is_writing = nil, not vim.list_contains(ARROWS, key)
  end
  return next_move ~= nil
end

function M.apply()
  local typist, move = assert(typists[vim.api.nvim_get_current_buf()]), assert(next_move)
  local grid = move.caret.grid
  -- Setting this option ends the undo block, so that one undo takes back one key.
  vim.go.undolevels = vim.go.undolevels
  for _, write in ipairs(move.writes) do
    -- An undo brings the cursor back to where it was at the edit.
    vim.api.nvim_win_set_cursor(
      0,
      grid:cursor({ grid = grid, index = write[1], is_behind = false })
    )
    grid:write(write[1], write[2])
  end
  vim.api.nvim_win_set_cursor(0, grid:cursor(move.caret))
  typist.caret, typist.page.tick = move.caret, vim.b.changedtick
  if move.note then
    vim.api.nvim_echo({ { move.note } }, false, {})
  end
end

---No autocommand tells of the keys that type no character. An empty answer drops the key.
---@param key string
---@return string?
local function on_key(key)
  local typist = typists[vim.api.nvim_get_current_buf()]
  if typist and vim.list_contains(JUMPS, key) then
    typist.caret, typist.is_writing = nil, false
  end
  return typist and NAMED_KEYS[key] and typist:take(NAMED_KEYS[key]) and "" or nil
end

---@param client vim.lsp.Client
---@param bufnr integer
---@param group integer
function M.enable(client, bufnr, group)
  local typist = setmetatable({ client = client, bufnr = bufnr, is_writing = false }, Typist)
  typists[bufnr] = typist
  vim.on_key(on_key, vim.api.nvim_create_namespace("puzzle-ls.typing"))
  ---@param events vim.api.keyset.events[]
  ---@param callback fun()
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = bufnr, callback = callback })
  end
  on({ "InsertCharPre" }, function()
    if typist:take(vim.v.char) then
      vim.v.char = ""
    end
  end)
  on({ "InsertEnter", "InsertLeave", "CompleteDone" }, function()
    typist.caret, typist.is_writing = nil, false
  end)
  on({ "InsertEnter", "CursorMovedI" }, function()
    typist:look()
  end)
end

---@param bufnr integer
function M.disable(bufnr)
  typists[bufnr] = nil
end

return M
