-- Stands in for the user at the menu of code actions.
local CHOOSE_SAIL = [[
  vim.ui.select = function(items, options, choose)
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find("SAIL")
    end))
  end
]]

return function(test)
  test("a quick fix replaces a missing word, and keeps its comment", function(editor)
    editor:start({ file = "typo.wordgrid", init = CHOOSE_SAIL })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:type("8Ggra")
    editor:expect_diagnostics({})
    editor:expect_parts(editor:text(), { "\nSAIL  # needs a diagonal step\n" })
  end)

  test("formatting draws a packed sudoku", function(editor)
    vim.fn.writefile({ "1...", ".1..", "....", "...4" }, editor.home .. "/packed.sudoku")
    editor:start({ file = "packed.sudoku" })
    editor:expect_diagnostics({ "1:1 ERROR duplicate-digit 1", "2:2 ERROR duplicate-digit 1" })
    editor:command("lua vim.lsp.buf.format()")
    editor:expect("the text", "1 . | . .\n. 1 | . .\n----+----\n. . | . .\n. . | . 4", function()
      return editor:text()
    end)
  end)

  test("the lens shows, and follows an edit and a setting", function(editor)
    editor:start({ file = "typo.wordgrid" })
    editor:expect_on_screen("2 of 3 words found")
    editor:type("8G0lrA")
    editor:expect_on_screen("3 of 3 words found")
    editor:lua([[
      local settings = { ["puzzle-ls"] = { wordRule = "straight" } }
      local client = vim.lsp.get_clients()[1]
      client.settings = settings
      client:notify("workspace/didChangeConfiguration", { settings = settings })
    ]])
    editor:expect_on_screen("2 of 3 words found")
  end)

  test("hints show, even if the user has an on_attach of their own", function(editor)
    editor:start({
      file = "typo.wordgrid",
      init = "vim.lsp.config('puzzle_ls', { on_attach = function() end })",
    })
    -- Where TIDE starts.
    editor:expect_on_screen("r3c4")
  end)

  test("the path of the word under the cursor lights up", function(editor)
    editor:start({ file = "typo.wordgrid" })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:type("9G")
    editor:expect_highlights({ "4:1", "4:3", "4:5", "5:1" })
    editor:type("2G")
    editor:expect_highlights({})
  end)
end
