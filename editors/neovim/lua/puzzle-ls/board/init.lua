-- A window beside the text, in which the server draws the puzzle under the cursor.

local keys = require("puzzle-ls.board.keys")
local caption = require("puzzle-ls.board.caption")
local view = require("puzzle-ls.board.view")

---One key fires several events, and the wait joins them.
local REDRAW_DELAY_MS = 20
local CONTENT_MODIFIED = -32801

local anchors = vim.api.nvim_create_namespace("puzzle-ls.board.anchors")

---The answer to `puzzle-ls/preview` in the text format.
---@class PuzzleDrawing: PuzzlePreviewResult
---@field board PuzzlePreviewBoard

---What is drawn over the givens.
---@class PuzzleLayers
---@field candidates boolean
---@field trueCandidates boolean
---@field solution boolean
---@field step? integer
---@field hint? PuzzleHintStage
---@field stall? boolean
---@field band? string

---@class PuzzleBoard
---@field bufnr integer
---@field window integer
---@field text_window integer The window whose cursor says which puzzle is shown.
---@field layers PuzzleLayers
---@field groups integer[][] The selected cells, in order. The last group is the open one.
---@field drawing? PuzzleDrawing
---@field widths? { chosen: integer, set: integer } The window goes back to the width it was given.
---@field anchor? { bufnr: integer, mark: integer } The first row of the puzzle that was drawn last.
---@field hinted_version? integer The version of the text for which a hint was asked.
---@field redraws integer Counts the requests, so that a late answer cannot hide a newer one.
---@field cancel? fun() Withdraws the request that is out.
local Board = {}
Board.__index = Board

local M = {}

---@type PuzzleBoard?
local current

---@param bufnr integer
---@return vim.lsp.Client?
local function client_of(bufnr)
  return vim.lsp.get_clients({ bufnr = bufnr, name = "puzzle_ls" })[1]
end

---Neovim 0.12 decodes null as `vim.NIL`, which counts as true.
---@param value any
---@return any
local function without_nulls(value)
  if type(value) == "table" then
    return vim.tbl_map(without_nulls, value)
  elseif value ~= vim.NIL then
    return value
  end
end

---The server, the buffer, and the parameters that name the puzzle under the text's cursor.
---@return { client: vim.lsp.Client, bufnr: integer, params: table }?
function Board:source()
  if not vim.api.nvim_win_is_valid(self.text_window) then
    return nil
  end
  local bufnr = vim.api.nvim_win_get_buf(self.text_window)
  local client = client_of(bufnr)
  return client
    and {
      client = client,
      bufnr = bufnr,
      params = vim.lsp.util.make_position_params(self.text_window, client.offset_encoding),
    }
end

---A quick drawing comes first. If its summary is only a guess, a patient one follows.
---@param pace? "patient"
function Board:redraw_soon(pace)
  self.redraws = self.redraws + 1
  local redraw = self.redraws
  if self.cancel then
    self.cancel()
    self.cancel = nil
  end
  vim.defer_fn(function()
    if redraw == self.redraws then
      self:redraw(pace)
    end
  end, REDRAW_DELAY_MS)
end

---Notes which puzzle is drawn, and says whether it is another one than last time.
---@param bufnr integer
---@param drawing PuzzleDrawing
---@return boolean
function Board:leaves_puzzle(bufnr, drawing)
  local old, line = self.anchor, (drawing.cells[1] or drawing.range).start.line
  local is_same = old ~= nil
    and old.bufnr == bufnr
    and vim.api.nvim_buf_get_extmark_by_id(bufnr, anchors, old.mark, {})[1] == line
  vim.api.nvim_buf_clear_namespace(bufnr, anchors, 0, -1)
  local mark = vim.api.nvim_buf_set_extmark(bufnr, anchors, line, 0, { strict = false })
  self.anchor = { bufnr = bufnr, mark = mark }
  return old ~= nil and not is_same
end

---@param pace? "patient"
function Board:redraw(pace)
  local source, redraw = self:source(), self.redraws
  if not source then
    view.notice(self, "Open a sudoku or a word grid to see it here.")
    return
  end
  local params = vim.tbl_extend(
    "force",
    source.params,
    self.layers,
    { format = "text", patient = pace == "patient" }
  )
  ---@diagnostic disable-next-line: param-type-mismatch
  local _, id = source.client:request("puzzle-ls/preview", params, function(err, result)
    if redraw ~= self.redraws or not vim.api.nvim_buf_is_loaded(source.bufnr) then
      return
    end
    self.cancel = nil
    local drawing = without_nulls(result)
    if drawing and self:leaves_puzzle(source.bufnr, drawing) then
      -- The step and the selection belonged to the puzzle that the cursor has left.
      self.layers.step, self.layers.hint, self.groups = nil, nil, { {} }
      self:redraw_soon()
    elseif drawing and self.layers.hint and drawing.version ~= self.hinted_version then
      -- The solver has moved on.
      self.layers.step, self.layers.hint = nil, nil
      self:redraw_soon()
    elseif drawing then
      view.show(self, drawing)
    elseif not (err and err.code == CONTENT_MODIFIED) then
      view.notice(self, err and err.message or "There is no puzzle at the cursor.")
    end
    if drawing and drawing.pending then
      self:redraw_soon()
    elseif drawing and drawing.hasty then
      self:redraw_soon("patient")
    end
  end, source.bufnr)
  self.cancel = function()
    if id and source.client.requests[id] then
      source.client:cancel_request(id)
    end
  end
end

---@param stage PuzzleHintStage?
function Board:show_hint(stage)
  local source, layers = self:source(), self.layers
  layers.hint, layers.step = stage, stage and layers.hint and layers.step
  -- The hint is for the puzzle under the cursor, whichever was drawn last.
  self.anchor, self.hinted_version = nil, source and vim.lsp.util.buf_versions[source.bufnr]
  self:redraw_soon()
end

function Board:listen()
  local group = vim.api.nvim_create_augroup("puzzle-ls.board", {})
  local events = { "BufEnter", "CursorMoved", "TextChanged", "TextChangedI", "LspAttach" }
  vim.api.nvim_create_autocmd(events, {
    group = group,
    callback = function(event)
      local window = vim.api.nvim_get_current_win()
      if event.buf == self.bufnr then
        view.annotate(self)
      elseif window == self.text_window or client_of(vim.api.nvim_win_get_buf(window)) then
        self.text_window = window
        self:redraw_soon()
      end
    end,
  })
  -- The user may have split the board, and then closed its first window.
  vim.api.nvim_create_autocmd("WinClosed", {
    group = group,
    callback = function(event)
      local closed = tonumber(event.match)
      if closed == self.window then
        self.window = vim.iter(vim.fn.win_findbuf(self.bufnr)):find(function(window)
          return window ~= closed
        end) or closed
      end
    end,
  })
  -- This tells of a slow search that has ended, and of an edit from another window.
  vim.api.nvim_create_autocmd("DiagnosticChanged", {
    group = group,
    callback = function()
      self:redraw_soon()
    end,
  })
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = self.bufnr,
    callback = function()
      current, self.redraws = nil, self.redraws + 1
      vim.api.nvim_del_augroup_by_id(group)
      vim.schedule(caption.show)
    end,
  })
end

---Opens the board and moves into it. There is only one, which follows the cursor from file to file.
function M.open()
  local text_window = vim.api.nvim_get_current_win()
  if current and current.window == text_window then
    return
  end
  if not vim.list_contains({ "sudoku", "wordgrid" }, vim.bo.filetype) then
    vim.notify("Open a sudoku or a word grid first.", vim.log.levels.WARN)
    return
  end
  if not current then
    local bufnr, window = view.open()
    current = setmetatable({
      bufnr = bufnr,
      window = window,
      text_window = text_window,
      layers = { candidates = false, trueCandidates = false, solution = false },
      groups = { {} },
      redraws = 0,
    }, Board)
    current:listen()
    keys.map(current)
    -- This comes last, so that the mappings of a file type plugin win.
    vim.bo[bufnr].filetype = "puzzleboard"
  end
  current.text_window = text_window
  vim.api.nvim_set_current_win(current.window)
  current:redraw_soon()
end

---The cursor stays in the text, where the solver is at work.
---@param stage PuzzleHintStage
function M.show_hint(stage)
  local window = vim.api.nvim_get_current_win()
  M.open()
  vim.api.nvim_set_current_win(window)
  if current then
    current:show_hint(stage)
  end
end

return M
