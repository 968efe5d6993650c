-- The commands that the server's actions may end with.

---@type table<string, fun(command: lsp.Command, context: { bufnr: integer, client_id: integer })>
return {
  ["puzzle-ls.showHint"] = function(command)
    require("puzzle-ls.board").show_hint(command.arguments[1] --[[@as PuzzleHintStage]])
  end,
  ["puzzle-ls.placeCursor"] = function(command, context)
    local position = command.arguments[1] --[[@as lsp.Position]]
    if vim.api.nvim_get_current_buf() == context.bufnr then
      if position.line == vim.api.nvim_buf_line_count(0) then
        vim.api.nvim_buf_set_lines(0, -1, -1, false, { "" })
      end
      -- Only spaces stand ahead of a new grid's first cell, so columns are bytes.
      vim.api.nvim_win_set_cursor(0, { position.line + 1, position.character })
    end
  end,
}
