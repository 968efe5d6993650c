return function(test)
  test("a repeated digit is underlined until corrected, and a cell has a hover", function(editor)
    editor:start({ file = "typo.sudoku" })
    editor:expect_diagnostics({ "3:11 ERROR duplicate-digit 6", "3:17 ERROR duplicate-digit 6" })
    editor:type("3G17|r4")
    editor:expect_diagnostics({})
    editor:type("5|")
    editor:expect_parts(editor:hover(), { "r1c3", "Candidates" })
  end)

  test("a missing word is underlined until corrected, and its hover has its path", function(editor)
    editor:start({ file = "typo.wordgrid" })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:type("8G0cwSAIL<Esc>")
    editor:expect_diagnostics({})
    editor:expect_parts(editor:hover(), { "SAIL", "r1c1", "r1c4" })
  end)

  test("a project file counts, and its closed files are checked", function(editor)
    vim.fn.writefile({ "[severity]", 'duplicate-digit = "hint"' }, editor.home .. "/puzzle-ls.toml")
    editor:start({ file = "typo.wordgrid" })
    editor:expect("hints in the closed sudoku", 2, function()
      return editor:lua(
        "return #vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.HINT })"
      )
    end)
  end)

  test("the closed files of a second repository are checked too", function(editor)
    for _, name in ipairs({ "one", "two" }) do
      vim.fn.mkdir(("%s/%s/.git"):format(editor.home, name), "p")
      for _, file in ipairs({ "open", "closed" }) do
        local lines = { name:upper(), file:upper():sub(1, 3), "", "words: missing" }
        vim.fn.writefile(lines, ("%s/%s/%s.wordgrid"):format(editor.home, name, file))
      end
    end
    editor:start({ file = "one/open.wordgrid" })
    editor:expect_diagnostics({ "4:8 ERROR word-not-found missing" })
    editor:command("edit two/open.wordgrid")
    editor:expect("an error in each file", 4, function()
      return editor:lua("return #vim.diagnostic.get()")
    end)
  end)

  test("settings reach the server", function(editor)
    editor:start({
      file = "typo.wordgrid",
      init = [[vim.lsp.config('puzzle_ls', {
        settings = { ['puzzle-ls'] = { severity = { ['word-not-found'] = 'warning' } } },
      })]],
    })
    editor:expect_diagnostics({ "8:1 WARN word-not-found SOIL" })
  end)
end
