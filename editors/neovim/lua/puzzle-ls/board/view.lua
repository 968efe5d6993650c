-- Puts the server's drawing into the board's buffer, and finds the cells in it again.

local caption = require("puzzle-ls.board.caption")

local M = {}

---The title and the summary stand above the grid.
local HEADER_LINES = 2
local MIN_WIDTH = 44

local ROLES = {
  grid = { "PuzzleBoardGrid", "Comment" },
  error = { "PuzzleBoardError", "DiagnosticError" },
  solved = { "PuzzleBoardSolved", "DiagnosticInfo" },
  marks = { "PuzzleBoardCandidate", "Comment" },
  undecided = { "PuzzleBoardUndecided", "DiagnosticWarn" },
  title = { "PuzzleBoardTitle", "Title" },
  selected = { "PuzzleBoardSelected", "Visual" },
  step = { "PuzzleBoardStep", "DiffChange" },
}

local colours = vim.api.nvim_create_namespace("puzzle-ls.board")
local notes = vim.api.nvim_create_namespace("puzzle-ls.board.notes")

---@param role string The name of a role, or a colour such as `#FF0000`.
---@return string?
local function highlight_group(role)
  if ROLES[role] then
    local group, link = unpack(ROLES[role])
    vim.api.nvim_set_hl(0, group, { link = link, default = true })
    return group
  elseif role == "paper" then
    local paper =
      { fg = "Black", bg = "White", ctermfg = "Black", ctermbg = "White", default = true }
    vim.api.nvim_set_hl(0, "PuzzleBoardPaper", paper)
    return "PuzzleBoardPaper"
  elseif role:find("^#%x%x%x%x%x%x$") then
    local group = "PuzzleBoard" .. role:sub(2)
    vim.api.nvim_set_hl(0, group, { fg = role, default = true })
    return group
  end
end

---@return integer bufnr
---@return integer window
function M.open()
  local bufnr = vim.api.nvim_create_buf(false, true)
  local window = vim.api.nvim_open_win(bufnr, false, { split = "right", width = MIN_WIDTH })
  vim.api.nvim_buf_set_name(bufnr, "puzzle-ls://board")
  vim.bo[bufnr].bufhidden, vim.bo[bufnr].modifiable = "wipe", false
  local options = vim.wo[window][0]
  options.number, options.relativenumber, options.list, options.spell = false, false, false, false
  options.wrap, options.signcolumn, options.foldcolumn = false, "no", "0"
  options.winfixbuf, options.virtualedit = true, "all"
  return bufnr, window
end

---@param bufnr integer
---@param lines string[][][] Each line is runs of text, each with its role.
local function write(bufnr, lines)
  local texts, marks = {}, {}
  for index, runs in ipairs(lines) do
    texts[index] = ""
    for _, run in ipairs(runs) do
      table.insert(marks, { index - 1, #texts[index], #texts[index] + #run[1], run[2] })
      texts[index] = texts[index] .. run[1]
    end
  end
  vim.bo[bufnr].modifiable = true
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, false, texts)
  vim.bo[bufnr].modifiable = false
  vim.api.nvim_buf_clear_namespace(bufnr, -1, 0, -1)
  for _, mark in ipairs(marks) do
    local options = { end_col = mark[3], hl_group = highlight_group(mark[4]) }
    vim.api.nvim_buf_set_extmark(bufnr, colours, mark[1], mark[2], options)
  end
end

---Breaks a paragraph into lines, since the window must not wrap the grid.
---@param text string
---@param width integer
---@return string[]
local function wrapped(text, width)
  local lines = {}
  for word in text:gmatch("%S+") do
    if #lines > 0 and vim.api.nvim_strwidth(lines[#lines] .. " " .. word) <= width then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      table.insert(lines, word)
    end
  end
  return lines
end

---@param board PuzzleBoard
---@return string?
local function step_words(board)
  local drawing, layers = assert(board.drawing), board.layers
  local count, words = drawing.steps or 0, drawing.stepText
  if count > (layers.hint and 1 or 0) then
    words = ("Step %d of %d. %s"):format(math.min((layers.step or 0) + 1, count), count, words)
  end
  if layers.hint and count > 0 then
    local more = layers.hint == "step" and "? hides the hint" or "? tells more"
    words = ("%s\nOn the board, %s%s."):format(words, more, count > 1 and ", and n goes on" or "")
  end
  if drawing.path and words then
    local shape = table.concat(drawing.path.words, " ")
    words = table.concat(
      vim.list_extend({ words, shape ~= "" and shape or nil }, drawing.path.chart),
      "\n"
    )
  end
  return words
end

---@param board PuzzleBoard
---@return string[]
local function footnotes(board)
  local drawing, paragraphs = assert(board.drawing), {}
  if drawing.undecided then
    local state = drawing.pending and "is still being checked" or "could not be decided in time"
    table.insert(paragraphs, ("A digit with a ? %s."):format(state))
  end
  local layers = board.layers
  if
    not drawing.spoilers
    and (
      layers.solution
      or layers.trueCandidates
      or layers.stall
      or layers.step and not layers.hint
    )
  then
    table.insert(paragraphs, "Spoilers are off in the settings.")
  end
  table.insert(paragraphs, "Press g? for the keys.")
  return paragraphs
end

---Tints the inside of each cell that the step marks.
---@param board PuzzleBoard
local function mark_step(board)
  local drawing = assert(board.drawing)
  local middles = drawing.board.cells
  for _, cell in ipairs(drawing.stepCells) do
    local line, column = unpack(middles[cell + 1])
    local across = (middles[2][2] - middles[1][2]) / 2 - 1
    local down = (middles[1 + drawing.columns][1] - middles[1][1]) / 2 - 1
    for row = line - down + HEADER_LINES, line + down + HEADER_LINES do
      ---@param screen_column integer
      ---@return integer
      local function byte(screen_column)
        return vim.fn.virtcol2col(board.window, row + 1, screen_column + 1) - 1
      end
      vim.api.nvim_buf_set_extmark(board.bufnr, colours, row, byte(column - across), {
        end_col = byte(column + across + 1),
        hl_group = highlight_group("step"),
        priority = 1,
      })
    end
  end
end

---@param board PuzzleBoard
---@param text string
function M.notice(board, text)
  board.drawing = nil
  caption.show()
  write(board.bufnr, { { { text, "plain" } } })
end

---@param board PuzzleBoard
---@param drawing PuzzleDrawing
function M.show(board, drawing)
  local cell, old = M.cell_at_cursor(board), board.drawing
  if not (old and old.columns == drawing.columns and #old.cells == #drawing.cells) then
    cell, board.groups = 0, { {} }
  end
  board.drawing = drawing
  local lines, width = { { { drawing.title, "title" } }, { { drawing.summary, "plain" } } }, 0
  for _, runs in ipairs(drawing.board.lines) do
    table.insert(lines, runs)
    width = math.max(
      width,
      vim.iter(runs):fold(0, function(sum, run)
        return sum + vim.api.nvim_strwidth(run[1])
      end)
    )
  end
  -- The window grows to hold the drawing, but leaves the text a quarter of the screen.
  width = math.max(width, vim.api.nvim_strwidth(drawing.summary))
  width = math.min(width, math.floor(vim.o.columns * 0.75))
  local current = vim.api.nvim_win_get_width(board.window)
  if not (board.widths and board.widths.set == current) then
    board.widths = { chosen = current, set = current }
  end
  vim.api.nvim_win_set_width(board.window, math.max(width, board.widths.chosen))
  board.widths.set = vim.api.nvim_win_get_width(board.window)
  for _, paragraph in ipairs(footnotes(board)) do
    for _, line in ipairs(wrapped(paragraph, vim.api.nvim_win_get_width(board.window))) do
      table.insert(lines, { { line, "plain" } })
    end
  end
  write(board.bufnr, lines)
  caption.show(step_words(board))
  mark_step(board)
  -- The window follows the cursor, so a new step comes into view.
  local is_new_step = drawing.stepText ~= (old and old.stepText)
  M.move_cursor(board, is_new_step and drawing.stepCells[1] or cell or 0)
end

---The cell whose middle is nearest to the cursor.
---@param board PuzzleBoard
---@return integer?
function M.cell_at_cursor(board)
  local line = vim.api.nvim_win_get_cursor(board.window)[1] - 1 - HEADER_LINES
  local column = vim.api.nvim_win_call(board.window, function()
    return vim.fn.virtcol(".") - 1
  end)
  local nearest, least = nil, math.huge
  for index, middle in ipairs(board.drawing and board.drawing.board.cells or {}) do
    local distance = math.abs(middle[1] - line) + math.abs(middle[2] - column)
    if distance < least then
      nearest, least = index - 1, distance
    end
  end
  return nearest
end

---@param board PuzzleBoard
---@param cell integer
function M.move_cursor(board, cell)
  local middle = board.drawing and board.drawing.board.cells[cell + 1]
  if middle then
    vim.api.nvim_win_call(board.window, function()
      vim.cmd(("keepjumps normal! %dG%d|"):format(middle[1] + 1 + HEADER_LINES, middle[2] + 1))
    end)
  end
  M.annotate(board)
end

---The constraints on the cursor's cell or a selected one, and those of the whole grid.
---@param board PuzzleBoard
---@return { index: integer, constraint: PuzzlePreviewConstraint }[]
function M.constraints_at_cursor(board)
  local cells, found = vim.iter({ board.groups, M.cell_at_cursor(board) }):flatten(2):totable(), {}
  for index, constraint in ipairs(board.drawing and board.drawing.constraints or {}) do
    local is_there = vim.iter(cells):any(function(cell)
      return vim.list_contains(constraint.cells, cell)
    end)
    if #constraint.cells == 0 or is_there then
      table.insert(found, { index = index - 1, constraint = constraint })
    end
  end
  return found
end

---Numbers the selected cells in their order, and names the constraints at the cursor.
---@param board PuzzleBoard
function M.annotate(board)
  vim.api.nvim_buf_clear_namespace(board.bufnr, notes, 0, -1)
  local drawing = board.drawing
  if not drawing then
    return
  end
  for number, group in ipairs(board.groups) do
    for place, cell in ipairs(group) do
      local middle = drawing.board.cells[cell + 1]
      vim.api.nvim_buf_set_extmark(board.bufnr, notes, middle[1] + HEADER_LINES, 0, {
        virt_text = {
          { string.char(96 + (number - 1) % 26 + 1) .. place, highlight_group("selected") },
        },
        virt_text_win_col = middle[2] - 1,
      })
    end
  end
  local names = vim.tbl_map(function(found)
    return {
      { found.constraint.name, highlight_group(found.constraint.faulty and "error" or "grid") },
    }
  end, M.constraints_at_cursor(board))
  local last = vim.api.nvim_buf_line_count(board.bufnr) - 1
  vim.api.nvim_buf_set_extmark(board.bufnr, notes, last, 0, { virt_lines = names })
end

return M
