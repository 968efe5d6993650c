return function(test)
  test("file types are detected, and .ss is left to Scheme", function(editor)
    editor:start()
    editor:expect("file types", { "sudoku", "sudoku", "sudoku", "wordgrid", "scheme" }, function()
      return vim.tbl_map(function(extension)
        editor:command("edit new." .. extension)
        return editor:lua("return vim.bo.filetype")
      end, { "sudoku", "sdk", "sdm", "wordgrid", "ss" })
    end)
  end)

  test("gcc comments an entry out", function(editor)
    editor:start({ file = "typo.wordgrid" })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:type("8Ggcc")
    editor:expect_parts(editor:text(), { "\n# SOIL" })
    editor:expect_diagnostics({})
  end)

  test("syntax tells a comment from a # in a title", function(editor)
    editor:start({ file = "typo.sudoku" })
    local groups =
      { "puzzleDirective", "puzzleTitle", "puzzleComment", "sudokuGiven", "puzzleFrame" }
    editor:expect("syntax groups", groups, function()
      return vim.tbl_map(function(place)
        return editor:lua(
          "return vim.fn.synIDattr(vim.fn.synID(...), 'name')",
          place[1],
          place[2],
          1
        )
      end, { { 1, 1 }, { 1, 16 }, { 2, 3 }, { 3, 1 }, { 6, 1 } })
    end)
  end)

  test("the help page opens, and its committed tags are current", function(editor)
    editor:start()
    editor:command("help puzzle-ls-settings")
    editor:expect_parts(editor:text(), { "*puzzle-ls-settings*" })
    local doc = editor.home .. "/checkout/editors/neovim/doc"
    local committed = vim.fn.readfile(doc .. "/tags")
    editor:command("helptags " .. vim.fn.fnameescape(doc))
    assert(vim.deep_equal(committed, vim.fn.readfile(doc .. "/tags")), "run :helptags on doc/")
  end)
end
