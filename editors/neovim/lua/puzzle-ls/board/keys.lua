-- The keys of the board. `:help puzzle-ls-board` lists them.

local edit = require("puzzle-ls.board.edit")
local view = require("puzzle-ls.board.view")

local M = {}

---Each has its key, its arrow key, and its step down and right.
---@type [string, string, integer, integer][]
local DIRECTIONS = {
  { "h", "Left", 0, -1 },
  { "j", "Down", 1, 0 },
  { "k", "Up", -1, 0 },
  { "l", "Right", 0, 1 },
}
local LAYERS = { c = "candidates", t = "trueCandidates", s = "solution" }
local BANDS = { "easy", "medium", "hard", "expert", "extreme" }

---The stage of a hint that follows each.
local NEXT_STAGES = { none = "technique", technique = "place", place = "step" }

---@param board PuzzleBoard
---@param down integer
---@param right integer
local function move(board, down, right)
  local cell, drawing = view.cell_at_cursor(board), board.drawing
  if cell and drawing then
    local columns = drawing.columns
    local row =
      math.max(0, math.min(math.floor(cell / columns) + down, #drawing.cells / columns - 1))
    local column = math.max(0, math.min(cell % columns + right, columns - 1))
    view.move_cursor(board, row * columns + column)
  end
end

---@param board PuzzleBoard
---@param may_deselect boolean
local function select_cell(board, may_deselect)
  local cell, group = view.cell_at_cursor(board), board.groups[#board.groups]
  local place = vim.fn.index(group, cell or -1) + 1
  if place == 0 then
    table.insert(group, cell)
  elseif may_deselect then
    table.remove(group, place)
  end
  view.annotate(board)
end

---Stepping back from the first step leaves the steps.
---@param board PuzzleBoard
---@param by integer
local function step(board, by)
  local steps = board.drawing and board.drawing.steps or math.huge
  local last = math.max(steps - 1, 0)
  local shown = board.layers.step or board.layers.hint and 0 or -1
  local index = math.min(math.min(shown, last) + by, last)
  if board.layers.hint and index == shown and board.drawing and board.drawing.spoilers then
    -- The whole solution follows the hint.
    board.layers.hint, index = nil, 0
  end
  board.layers.step = index >= 0 and index or nil
  board:redraw_soon()
end

---@param board PuzzleBoard
local function toggle_stall(board)
  local layers = board.layers
  layers.stall = not layers.stall or layers.step ~= nil or layers.hint ~= nil
  layers.band, layers.step, layers.hint = nil, nil, nil
  board:redraw_soon()
end

---@param board PuzzleBoard
---@param by integer
local function change_band(board, by)
  local layers = board.layers
  local shown = vim.fn.index(BANDS, layers.band or board.drawing and board.drawing.band) + 1
  layers.stall, layers.band = true, BANDS[shown + by] or BANDS[shown]
  layers.step, layers.hint = nil, nil
  board:redraw_soon()
end

---@param board PuzzleBoard
function M.map(board)
  ---@param key string
  ---@param description string
  ---@param action fun(board: PuzzleBoard, ...)
  local function map(key, description, action, ...)
    local arguments = { ... }
    vim.keymap.set("n", key, function()
      action(board, unpack(arguments))
    end, { buffer = board.bufnr, nowait = true, desc = description })
  end

  for _, direction in ipairs(DIRECTIONS) do
    local key, arrow, down, right = direction[1], direction[2], direction[3], direction[4]
    local function extend()
      select_cell(board, false)
      move(board, down, right)
      select_cell(board, false)
    end
    map(key, "Go to the next cell", move, down, right)
    map(("<%s>"):format(arrow), "Go to the next cell", move, down, right)
    map(key:upper(), "Select the next cell too", extend)
    map(("<S-%s>"):format(arrow), "Select the next cell too", extend)
  end
  map("v", "Select the cell, or deselect it", select_cell, true)
  map("<Bar>", "Start another group of cells", function()
    if #board.groups[#board.groups] > 0 then
      table.insert(board.groups, {})
    end
  end)
  map("<Esc>", "Select nothing", function()
    board.groups = { {} }
    view.annotate(board)
  end)

  for digit = 1, 9 do
    map(tostring(digit), "Set the digit", edit.set, tostring(digit))
  end
  map("r", "Set the digit or letter that is typed next", function()
    local key = vim.fn.getcharstr()
    if vim.fn.keytrans(key) == key then
      edit.set(board, key)
    end
  end)
  map("i", "Set a longer symbol", function()
    vim.ui.input({ prompt = "Symbol: " }, function(symbol)
      if symbol then
        edit.set(board, symbol)
      end
    end)
  end)
  map("x", "Clear the cells", edit.set, "")
  map("a", "Add a constraint", edit.add)
  map("e", "Change a constraint's number, or move it to the selected cells", edit.change)
  map("d", "Remove a constraint", edit.remove)
  map("u", "Undo in the text", edit.run, "undo")
  map("<C-r>", "Redo in the text", edit.run, "redo")
  map("<CR>", "Go to the cell in the text", edit.go_to_cell)
  map("gd", "Go to the line of a constraint", edit.go_to_constraint)

  for key, layer in pairs(LAYERS) do
    map(key, "Show or hide a layer", function()
      board.layers[layer] = not board.layers[layer]
      board:redraw_soon()
    end)
  end
  map("n", "Show the next step", step, 1)
  map("p", "Show the previous step", step, -1)
  map("w", "Show or hide where a solver gets stuck", toggle_stall)
  map("+", "Allow harder steps", change_band, 1)
  map("-", "Allow only easier steps", change_band, -1)
  map("A", "Choose a suggested clue", edit.suggest)
  map("?", "Give a hint, or tell more", function()
    board:show_hint(NEXT_STAGES[board.layers.hint or "none"])
  end)
  map("q", "Close the board", function()
    vim.api.nvim_buf_delete(board.bufnr, {})
  end)
  map("g?", "List the keys", function()
    vim.cmd.help("puzzle-ls-board")
  end)
end

return M
