local function health(editor)
  editor:command("checkhealth puzzle-ls")
  editor:expect("the health report", "checkhealth", function()
    return editor:lua("return vim.bo.filetype")
  end)
  return editor:text()
end

return function(test)
  test("the health check names the server on PATH", function(editor)
    editor:start()
    editor:expect_parts(health(editor), { "OK puzzle-ls ", "/bin/puzzle-ls" })
  end)

  test("with none on PATH, the checkout's release build is used", function(editor)
    editor:start({ file = "typo.wordgrid", server = "checkout/target/release" })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:expect_parts(health(editor), { "OK puzzle-ls ", "/target/release/puzzle-ls" })
  end)

  test("the user's own cmd is used", function(editor)
    editor:start({
      file = "typo.wordgrid",
      server = "opt",
      init = "vim.lsp.config('puzzle_ls', { cmd = { vim.env.HOME .. '/opt/puzzle-ls', '--stdio' } })",
    })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    editor:expect_parts(health(editor), { "OK puzzle-ls ", "/opt/puzzle-ls" })
  end)

  test("with no server, a message and the health check say what to do", function(editor)
    editor:start({ file = "typo.sudoku", server = false })
    editor:expect_parts(editor:command("messages"), { ":checkhealth puzzle-ls" })
    editor:expect_parts(health(editor), { "ERROR puzzle-ls was not found", "cargo install" })
  end)
end
