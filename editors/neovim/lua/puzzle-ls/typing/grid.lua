-- What a key does in a grid. The VS Code extension has the same rules, and both are held to
-- editors/typing.json.

---The keys that have followed each other since the cursor was put into the grid.
---@class PuzzleRun
---@field keys string[] What has been typed since the last move.
---@field start integer The cell that the first of the keys was for.
---@field spaces? "gaps"|"blanks" Some people type a space between cells, and others for an empty one.

---A cursor in a grid. Behind a cell, it has passed that cell only if it got there in a run.
---@class PuzzleCaret
---@field grid PuzzleGrid
---@field index integer Counted from 1.
---@field is_behind boolean
---@field run? PuzzleRun

---@class PuzzleMove
---@field writes [integer, string][] The index and the new text of each cell.
---@field caret PuzzleCaret
---@field note? string Why the key did nothing.

---@class PuzzleGrid
---@field bufnr integer
---@field form PuzzleForm
---@field cells { line: integer, start: integer, stop: integer }[] In bytes, counted from 0.
---@field width integer The length of the longest symbol.
local Grid = {}
Grid.__index = Grid

local SEPARATORS = { "|", ",", "\t" }

---@param bufnr integer
---@param line integer
---@return string
local function line_text(bufnr, line)
  return vim.api.nvim_buf_get_lines(bufnr, line, line + 1, false)[1] or ""
end

---Keyboards for Japanese and Chinese type at full width.
---@param key string
---@return string
local function narrow(key)
  local code = vim.fn.char2nr(key, true)
  if code >= 0xFF01 and code <= 0xFF5E then
    return string.char(code - 0xFEE0)
  end
  return code == 0x3000 and " " or key
end

---@param bufnr integer
---@param form PuzzleForm
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return PuzzleGrid
function Grid.new(bufnr, form, encoding)
  local cells, width = {}, 1
  for index, range in ipairs(form.cells) do
    local text = line_text(bufnr, range.start.line)
    cells[index] = {
      line = range.start.line,
      start = vim.str_byteindex(text, encoding, range.start.character, false),
      stop = vim.str_byteindex(text, encoding, range["end"].character, false),
    }
  end
  for _, symbol in ipairs(form.symbols) do
    width = math.max(width, vim.fn.strchars(symbol))
  end
  return setmetatable({ bufnr = bufnr, form = form, cells = cells, width = width }, Grid)
end

---@param line integer
---@param column integer
---@return PuzzleCaret?
function Grid:caret_at(line, column)
  local behind = nil
  for index, cell in ipairs(self.cells) do
    if cell.line == line and (column == cell.start or column < cell.stop) then
      -- A word ahead of the first cell is a label.
      local is_label = line_text(self.bufnr, line):sub(column + 1, cell.start):find("%w")
      local own = not is_label and { grid = self, index = index, is_behind = false } or nil
      return column < cell.start and behind or own
    elseif cell.line == line and column == cell.stop then
      behind = { grid = self, index = index, is_behind = true }
    end
  end
  return behind
end

---As a window has it, with the line counted from 1.
---@param caret PuzzleCaret
---@return [integer, integer]
function Grid:cursor(caret)
  local cell = self.cells[caret.index]
  return { cell.line + 1, caret.is_behind and cell.stop or cell.start }
end

---@param index integer
---@return string
function Grid:text(index)
  local cell = self.cells[index]
  return line_text(self.bufnr, cell.line):sub(cell.start + 1, cell.stop)
end

---@param index integer
---@param symbol string
function Grid:write(index, symbol)
  local cell = self.cells[index]
  local text = (" "):rep(self.width > 1 and cell.stop - cell.start - #symbol or 0) .. symbol
  -- Even the same text is written, so that each key is one step to undo.
  vim.api.nvim_buf_set_text(self.bufnr, cell.line, cell.start, cell.line, cell.stop, { text })
  local growth = cell.start + #text - cell.stop
  cell.stop = cell.stop + growth
  for _, later in ipairs(vim.list_slice(self.cells, index + 1)) do
    if later.line == cell.line then
      later.start, later.stop = later.start + growth, later.stop + growth
    end
  end
end

---The next or the previous cell that is not a hole.
---@param index integer
---@param step integer
---@return integer?
function Grid:neighbour(index, step)
  repeat
    index = index + step
  until not vim.list_contains(self.form.holes, index - 1)
  return self.cells[index] and index
end

---@param index integer
---@return integer
function Grid:row(index)
  return math.ceil(index / self.form.columns)
end

---Whether the cursor has been put at one end of a line of the grid, and not typed there.
---@param caret PuzzleCaret
---@return boolean
function Grid:is_at_edge(caret)
  local beside = self.cells[caret.index + (caret.is_behind and 1 or -1)]
  return not caret.run and not (beside and beside.line == self.cells[caret.index].line)
end

---The key as the grid writes it, if a cell can hold it.
---@param key string
---@return string?
function Grid:symbol(key)
  local form = self.form
  if vim.list_contains(form.blankKeys, key) then
    return form.blank
  elseif #form.symbols > 0 then
    return vim.iter(form.symbols):find(function(symbol)
      return vim.fn.toupper(symbol) == vim.fn.toupper(key)
    end)
  end
  -- The classes below 2 are spaces and punctuation.
  local is_letter = key:find("^[%w_]$") or (#key > 1 and vim.fn.charclass(key) >= 2)
  return is_letter and (form.lowerCase and vim.fn.tolower or vim.fn.toupper)(key) or nil
end

---Spaces that separate cells, or boxes, come at even intervals.
---@param keys string[]
---@return boolean
function Grid:are_spaces_blanks(keys)
  local size, open = nil, 0
  for _, key in ipairs(keys) do
    if key ~= " " then
      open = open + 1
    elseif open ~= (size or open) then
      return true
    else
      size, open = open, 0
    end
  end
  local is_box = size and size > 0 and #self.form.symbols > 0 and self.form.columns % size == 0
  return size ~= nil and (not (size == 1 or is_box) or open > size)
end

---Writes from a cell onwards. The cursor waits at the end of a row, where Enter may follow.
---@param next integer?
---@param texts string[]
---@param run PuzzleRun
---@return PuzzleMove?
function Grid:fill(next, texts, run)
  local writes = {}
  for _, text in ipairs(texts) do
    if next then
      table.insert(writes, { next, text })
      next = self:neighbour(next, 1)
    end
  end
  if #writes == 0 then
    return nil
  end
  local last, text = unpack(writes[#writes])
  local may_grow = self.width > 1
    and vim.iter(self.form.symbols):any(function(symbol)
      return #symbol > 1 and symbol:sub(1, 1) == text
    end)
  local waits = not next or self:row(next) ~= self:row(last) or may_grow
  local caret = { grid = self, index = waits and last or next, is_behind = waits, run = run }
  return { writes = writes, caret = caret }
end

---A number above 9, or a letter with a sign on it, takes two keys.
---@param earlier string?
---@param key string
---@return boolean
function Grid:joins(earlier, key)
  if vim.trim(earlier or "") == "" then
    return false
  elseif #self.form.symbols > 0 then
    return vim.list_contains(self.form.symbols, earlier .. key)
  end
  return vim.fn.strchars("a" .. key, true) == 1
end

---@param caret PuzzleCaret
---@param key string
---@return PuzzleMove?
function Grid:type(caret, key)
  local form, index = self.form, caret.index
  local target = index ---@type integer?
  if caret.is_behind and caret.run then
    target = self:neighbour(index, 1)
  end
  local run = vim.deepcopy(caret.run) or { keys = {}, start = index }
  local keys = run.keys
  run.start = #keys == 0 and target or run.start
  ---@param note string?
  ---@param kept PuzzleRun?
  ---@return PuzzleMove
  local function stay(note, kept)
    return { writes = {}, caret = vim.tbl_extend("force", caret, { run = kept }), note = note }
  end

  if self:joins(keys[#keys], key) then
    keys[#keys] = keys[#keys] .. key
    return self:fill(caret.is_behind and index or self:neighbour(index, -1), { keys[#keys] }, run)
  end
  local symbol, is_separator = self:symbol(key), vim.list_contains(SEPARATORS, key)
  if self:is_at_edge(caret) then
    -- Beside a row, a comment may start or a word grid get another column.
    local adds = caret.is_behind and #form.symbols == 0 and self:text(index) ~= form.blank
    if adds or not symbol and (caret.is_behind or key ~= " ") then
      return nil
    end
  end
  if is_separator or vim.list_contains(form.blankKeys, key) or self.width > 1 then
    run.spaces = "gaps"
  end
  if not symbol and key ~= " " and not is_separator then
    local noun = #form.symbols > 0 and "digit" or "letter"
    return stay(("“%s” is not a %s of this grid."):format(key, noun), caret.run)
  end
  table.insert(keys, symbol or " ")
  if not run.spaces and self:are_spaces_blanks(keys) then
    -- The spaces so far were taken for gaps, so what followed them moves along.
    run.spaces = "blanks"
    local texts = vim.tbl_map(function(one)
      return one == " " and form.blank or one
    end, keys)
    return self:fill(run.start, texts, run)
  elseif not symbol and run.spaces ~= "blanks" then
    return stay(
      key == " " and "This space only separates cells. A dot leaves one empty." or nil,
      run
    )
  end
  return self:fill(target, { symbol or form.blank }, run)
    or stay("The grid has no more cells.", run)
end

---Whether a whole row has been typed, and one key more.
---@param caret PuzzleCaret
---@return boolean
function Grid:has_spilt(caret)
  local run, columns = caret.run, self.form.columns
  return run ~= nil
    and #run.keys > 0
    and (caret.index - 1) % columns == 1
    and run.start == caret.index - columns - 1
end

---Gives nothing if the key should do what it does in any text.
---@param caret PuzzleCaret
---@param key string One character, or the name of a key that types none.
---@return PuzzleMove?
function Grid:move(caret, key)
  local index, is_behind, columns = caret.index, caret.is_behind, self.form.columns
  ---@param target integer?
  ---@param options? { clears: boolean?, is_behind: boolean? }
  ---@return PuzzleMove?
  local function to(target, options)
    options = options or {}
    local run = caret.run and vim.tbl_extend("force", caret.run, { keys = {} })
    return self.cells[target or 0]
      and {
        writes = options.clears and { { target, self.form.blank } } or {},
        caret = { grid = self, index = target, is_behind = options.is_behind or false, run = run },
      }
  end

  if key == "Backspace" then
    -- A key that is held down stops at the first cell.
    return to(is_behind and index or self:neighbour(index, -1), { clears = true })
      or caret.run and to(index)
  elseif key == "Delete" then
    return to(index, { clears = true })
  elseif key == "Left" then
    return to(is_behind and index or index - 1)
  elseif key == "Right" then
    return not is_behind and index % columns == 0 and to(index, { is_behind = true })
      or to(index + 1)
  elseif key == "Up" or key == "Down" then
    local target = index + (key == "Up" and -columns or columns)
    return self.cells[target] and self.cells[target].line ~= self.cells[index].line and to(target)
      or nil
  elseif key == "Enter" and self:has_spilt(caret) then
    local back = assert(to(index - 1, { clears = true }))
    back.note = "That row had one key too many."
    return back
  elseif key == "Enter" then
    local next, cell = self:neighbour(self:row(index) * columns, 1), self.cells[index]
    local ends_text = not next
      and is_behind
      and not line_text(self.bufnr, cell.line):find("%S", cell.stop + 1)
    return not (ends_text or self:is_at_edge(caret))
        and (to(next) or to(#self.cells, { is_behind = true }))
      or nil
  end
  return self:type(caret, narrow(key))
end

return Grid
