return function(test)
  test("the README's snippet, as written, ends in an error and a hover", function(editor)
    editor:start({
      file = "typo.sudoku",
      install = editor:snippet("README.md"),
      server = "checkout/target/release",
    })
    editor:expect_diagnostics({ "3:11 ERROR duplicate-digit 6", "3:17 ERROR duplicate-digit 6" })
    editor:type("3G5|")
    editor:expect_parts(editor:hover(), { "r1c3", "Candidates" })
  end)

  -- Older versions have no plugin manager. They are tested with the other snippet alone.
  if vim.pack then
    test("the README's plugin manager snippet, as written, ends in an error", function(editor)
      local identity = { "-c", "user.name=test", "-c", "user.email=test@localhost" }
      for _, arguments in ipairs({ { "init" }, { "add", "." }, { "commit", "-m", "Add" } }) do
        local command = vim.iter({ "git", identity, arguments }):flatten():totable()
        local result = vim.system(command, { cwd = editor.home .. "/checkout" }):wait()
        assert(result.code == 0, result.stderr)
      end
      editor:start({
        file = "typo.wordgrid",
        -- Its progress messages need room, or Neovim waits for a key.
        install = "vim.o.cmdheight = 10\n" .. editor:snippet("README.md", "vim.pack"),
        path = vim.env.PATH,
      })
      editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
    end)
  end

  test("linked as a package, the plugin still finds the checkout's server", function(editor)
    local packages = editor.home .. "/.local/share/nvim/site/pack/puzzle-ls/start"
    vim.fn.mkdir(packages, "p")
    assert(vim.uv.fs_symlink(editor.home .. "/checkout/editors/neovim", packages .. "/puzzle-ls"))
    editor:start({ file = "typo.wordgrid", install = "", server = "checkout/target/release" })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
  end)
end
