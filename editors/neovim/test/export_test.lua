local function start_of(editor, name)
  return function()
    local file = io.open(editor.home .. "/" .. name, "rb")
    local start = file and file:read(5)
    local _ = file and file:close()
    return start
  end
end

local function expect_message(editor, text)
  editor:expect("a message", text, function()
    local messages = editor:command("messages")
    return messages:find(text, 1, true) and text or messages
  end)
end

return function(test)
  test("a puzzle with an error is exported only with a bang", function(editor)
    editor:start({ file = "typo.wordgrid", init = "vim.o.cmdheight = 5" })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:command("PuzzleExport worksheet")
    expect_message(editor, "Add ! to the command")
    editor:command("PuzzleExport! worksheet")
    editor:expect("the worksheet", "%PDF-", start_of(editor, "typo-worksheet.pdf"))
  end)

  test("without arguments it asks, and a project's chapters are generated", function(editor)
    local project = { "[[book.chapter]]", "file = 'new.sudoku'", "new = { size = 4 }" }
    vim.fn.writefile(project, editor.home .. "/puzzle-ls.toml")
    local answering = [[
      vim.o.cmdheight = 5
      vim.ui.select = function(items, _, choose) choose(items[1]) end
      vim.ui.input = function(_, answer) answer("my book.pdf") end
      vim.ui.open = function(file) vim.notify("opened " .. vim.fs.basename(file)) return {} end
    ]]
    editor:start({ file = "typo.wordgrid", init = answering })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:command("PuzzleExportProject")
    expect_message(editor, "opened my book.pdf")
    editor:expect("the book", "%PDF-", start_of(editor, "my book.pdf"))
    editor:expect("the chapter", "title", start_of(editor, "new.sudoku"))
  end)
end
