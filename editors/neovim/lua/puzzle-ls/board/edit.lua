-- What the board does to the text, which is its only state.

local view = require("puzzle-ls.board.view")

local M = {}

local TIMEOUT_MS = 5000

---Makes one edit, which one undo takes back. It waits, so that each key sees the last one's edit.
---@param board PuzzleBoard
---@param operation PuzzleOperation
---@param version? integer The version of the text that the operation is meant for.
local function operate(board, operation, version)
  local source = board:source()
  if not source then
    return
  end
  local client, bufnr = source.client, source.bufnr
  local params = vim.tbl_extend("force", source.params, {
    operation = operation,
    version = version or vim.lsp.util.buf_versions[bufnr],
  })
  ---@diagnostic disable-next-line: param-type-mismatch
  local response = client:request_sync("puzzle-ls/edit", params, TIMEOUT_MS, bufnr)
  if not response or response.err then
    local reason = response and response.err.message or "The server did not answer"
    vim.notify(reason, vim.log.levels.WARN)
  elseif not vim.bo[bufnr].modifiable then
    vim.notify("The text is not modifiable", vim.log.levels.WARN)
  else
    vim.api.nvim_win_call(board.text_window, function()
      -- Setting this option ends the undo block, which a macro would otherwise keep open.
      vim.go.undolevels = vim.go.undolevels
      vim.lsp.util.apply_text_edits(response.result or {}, bufnr, client.offset_encoding)
    end)
    board.groups = { {} }
    board:redraw_soon()
  end
end

---The groups of selected cells, or else the cell under the cursor.
---@param board PuzzleBoard
---@return integer[][]
local function selected(board)
  return #board.groups[1] > 0 and board.groups or { { view.cell_at_cursor(board) } }
end

---@param board PuzzleBoard
---@param symbol string An empty one clears the cells.
function M.set(board, symbol)
  local cells = vim.iter(selected(board)):flatten():totable()
  operate(board, { type = "set", cells = cells, symbol = symbol })
end

---Asks for the heading first, since all kinds together do not fit on a screen.
---@param palette PuzzlePaletteEntry[]
---@param use fun(item: PuzzlePaletteEntry)
local function choose_kind(palette, use)
  local headings, kinds = {}, {}
  for _, item in ipairs(palette) do
    if not kinds[item.heading] then
      table.insert(headings, item.heading)
      kinds[item.heading] = {}
    end
    table.insert(kinds[item.heading], item)
  end
  ---@param item PuzzlePaletteEntry
  local function label(item)
    return item.label
  end
  ---@param heading string
  local function with_examples(heading)
    local examples = vim.tbl_map(label, vim.list_slice(kinds[heading], 1, 3))
    return ("%s (%s, …)"):format(heading, table.concat(examples, ", "))
  end
  local options = { prompt = "Add a constraint", format_item = with_examples }
  vim.ui.select(headings, options, function(heading)
    if heading then
      vim.cmd.redraw()
      vim.ui.select(kinds[heading], { prompt = heading, format_item = label }, function(item)
        if item then
          use(item)
        end
      end)
    end
  end)
end

---@param board PuzzleBoard
function M.add(board)
  local groups, palette = selected(board), board.drawing and board.drawing.palette or {}
  if #palette == 0 then
    vim.notify("Only a sudoku has constraints.", vim.log.levels.WARN)
    return
  end
  choose_kind(palette, function(item)
    ---@param numbers string?
    local function add(numbers)
      if numbers then
        operate(board, { type = "add", name = item.name, numbers = numbers, groups = groups })
      end
    end
    if item.numbers then
      vim.ui.input({ prompt = ("%s: %s: "):format(item.label, item.numbers:lower()) }, add)
    else
      add("")
    end
  end)
end

---Calls `use` with the constraint at the cursor, and asks which if there are several.
---@param board PuzzleBoard
---@param prompt string
---@param use fun(found: { index: integer, constraint: PuzzlePreviewConstraint })
local function with_constraint(board, prompt, use)
  local all = view.constraints_at_cursor(board)
  if #all == 0 then
    vim.notify("There is no constraint on this cell.", vim.log.levels.WARN)
  elseif #all == 1 then
    use(all[1])
  else
    vim.ui.select(all, {
      prompt = prompt,
      format_item = function(found)
        return found.constraint.name
      end,
    }, function(found)
      if found then
        use(found)
      end
    end)
  end
end

---If cells are selected, the constraint gets those.
---@param board PuzzleBoard
function M.change(board)
  local drawing, groups = board.drawing, board.groups
  with_constraint(board, "Change a constraint", function(found)
    local constraint = found.constraint
    ---@param numbers string?
    local function change(numbers)
      if numbers then
        operate(board, {
          type = "change",
          constraint = found.index,
          numbers = numbers,
          groups = #groups[1] > 0 and groups or constraint.groups,
        }, assert(drawing).version)
      end
    end
    local item = vim.iter(assert(drawing).palette):find(function(item)
      return item.name == constraint.kind
    end)
    if item and item.numbers then
      vim.ui.input({ prompt = item.numbers .. ": ", default = constraint.numbers }, change)
    else
      change("")
    end
  end)
end

---@param board PuzzleBoard
function M.remove(board)
  local version = board.drawing and board.drawing.version
  with_constraint(board, "Remove a constraint", function(found)
    operate(board, { type = "remove", constraint = found.index }, version)
  end)
end

---The search takes a moment, so the menu opens when the server has answered.
---@param board PuzzleBoard
function M.suggest(board)
  local source = board:source()
  if not source then
    return
  end
  local question = { suggest = true, band = board.layers.band, format = "text" }
  vim.notify("Looking for clues…")
  ---@param err lsp.ResponseError?
  ---@param result PuzzlePreviewResult?
  local function offer(err, result)
    if type(result) ~= "table" or #result.suggestions == 0 then
      local reason = type(result) == "table" and result.noSuggestion or err and err.message
      local fallback = "Only a sudoku gets suggestions, and only with spoilers on."
      vim.notify(type(reason) == "string" and reason or fallback, vim.log.levels.WARN)
      return
    end
    vim.ui.select(result.suggestions, {
      prompt = "Suggestions",
      format_item = function(suggestion)
        return suggestion.title
      end,
    }, function(suggestion)
      if suggestion then
        operate(board, suggestion.operation, result.version)
      end
    end)
  end
  local params = vim.tbl_extend("force", source.params, question)
  ---@diagnostic disable-next-line: param-type-mismatch
  source.client:request("puzzle-ls/preview", params, offer, source.bufnr)
end

---@param board PuzzleBoard
---@param range lsp.Range?
local function go_to(board, range)
  local source = board:source()
  if source and range then
    local line = vim.api.nvim_buf_get_lines(source.bufnr, range.start.line, -1, false)[1] or ""
    local encoding = source.client.offset_encoding
    vim.api.nvim_set_current_win(board.text_window)
    vim.fn.cursor(
      range.start.line + 1,
      vim.str_byteindex(line, encoding, range.start.character, false) + 1
    )
  end
end

---@param board PuzzleBoard
function M.go_to_cell(board)
  local cell = view.cell_at_cursor(board)
  go_to(board, cell and board.drawing.cells[cell + 1])
end

---@param board PuzzleBoard
function M.go_to_constraint(board)
  with_constraint(board, "Go to a constraint", function(found)
    go_to(board, found.constraint.range)
  end)
end

---@param board PuzzleBoard
---@param command "undo"|"redo"
function M.run(board, command)
  if board:source() then
    vim.api.nvim_win_call(board.text_window, function()
      vim.cmd(command)
    end)
    board:redraw_soon()
  end
end

return M
