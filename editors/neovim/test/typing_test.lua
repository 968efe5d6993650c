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
  local file = vim.fs.dirname(debug.getinfo(1, "S").source:sub(2)) .. "/../../typing.json"
  for _, case in ipairs(vim.json.decode(table.concat(vim.fn.readfile(file)))) do
    test(case.name, function(editor)
      local name, text = "new." .. case.language, table.concat(case.text, "\n")
      vim.fn.writefile(vim.split(text:gsub("%$", ""), "\n"), editor.home .. "/" .. name)
      open_empty(editor, name)
      local ahead = vim.split(text:match("^[^$]*"), "\n")
      local place = ("i<Cmd>call cursor(%d, %d)<CR>"):format(#ahead, #ahead[#ahead] + 1)
      editor:input(place .. case.keys:gsub("<Undo>", "<Esc>ui"))
      editor:expect("the text", table.concat(case.result, "\n"), function()
        return editor:text()
      end)
    end)
  end

  test("a new grid has the cursor on its first cell, and takes a macro's keys", function(editor)
    open_empty(editor, "new.sudoku")
    apply_action(editor, "empty 9")
    editor:type(
      "i" .. table.concat(ROWS, "<CR>", 1, 4) .. table.concat(ROWS, "", 5) .. "<BS>1<BS>9<Esc>"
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

  test("an unfinished grid is an error only once it is saved by hand", function(editor)
    open_empty(editor, "new.sudoku")
    editor:type("i53..7....<CR>6..195...<CR><Esc>")
    editor:expect_diagnostics({ "3:1 INFO unfinished " })
    editor:lua("vim.defer_fn(vim.cmd.write, 0)")
    editor:expect("an automatic save", false, function()
      return editor:lua("return vim.bo.modified")
    end)
    editor:type("k0")
    editor:expect_parts(editor:hover(), { "r2c1" })
    editor:expect_diagnostics({ "3:1 INFO unfinished " })
    editor:input(":write<CR>")
    editor:expect_diagnostics({ "2:1 ERROR row-count 6..195..." })
  end)

  test("a new list has the cursor below its heading", function(editor)
    open_empty(editor, "new.wordgrid")
    apply_action(editor, "Start a word search")
    editor:type("iotter<Esc>")
    editor:expect_parts(editor:text(), { "each line\notter" })
  end)

  test("a word search is built from a bare list", function(editor)
    open_empty(editor, "new.wordgrid")
    editor:type("icat<CR>hat<CR>otter<Esc>")
    apply_action(editor, "Build the grid")
    editor:expect_parts(editor:text(), { "rules: straight", "otter" })
    editor:expect_diagnostics({})
  end)
end
