local ROWS = {
  "53..7....",
  "6..195...",
  ".98....6.",
  "8...6...3",
  "4..8.3..1",
  "7...2...6",
  ".6....28.",
  "...419..5",
  "....8..79",
}

local function open_empty(editor, name)
  editor:start({ file = name })
  editor:expect("the server", 1, function()
    return editor:lua("return #vim.lsp.get_clients({ bufnr = 0 })")
  end)
end

local function apply_action(editor, title)
  local before = editor:text()
  editor:lua(
    [[
    local title = ...
    vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.title:find(title) end })
  ]],
    title
  )
  editor:expect("a change", true, function()
    return editor:text() ~= before
  end)
end

return function(test)
  test("a newspaper sudoku takes one key for each cell", function(editor)
    open_empty(editor, "new.sudoku")
    apply_action(editor, "empty 9")
    editor:type(
      "gg0i" .. table.concat(ROWS, "<CR>", 1, 4) .. table.concat(ROWS, "", 5) .. "<BS>1<BS>9<Esc>"
    )
    editor:expect("the cells", table.concat(ROWS), function()
      return (editor:text():gsub("[^%d.]", ""))
    end)
    editor:expect_parts(
      editor:text(),
      { ". 9 8 | . . . | . 6 .\n------+-------+------\n8 . . | . 6 . | . . 3\n" }
    )
    editor:expect_on_screen("30 givens · unique")
    editor:expect_diagnostics({})
    editor:expect_no_errors()
  end)

  test("an unfinished grid is an error only once it is saved", function(editor)
    open_empty(editor, "new.sudoku")
    editor:type("i53..7....<CR>6..195...<CR><Esc>")
    editor:expect_diagnostics({ "3:1 INFO unfinished " })
    editor:command("write")
    editor:expect_diagnostics({ "2:1 ERROR row-count 6..195..." })
  end)

  test("a word search is built from a bare list", function(editor)
    open_empty(editor, "new.wordgrid")
    editor:type("icat<CR>hat<CR>otter<Esc>")
    apply_action(editor, "word search")
    editor:expect_parts(editor:text(), { "rules: straight", "otter" })
    editor:expect_diagnostics({})
  end)
end
