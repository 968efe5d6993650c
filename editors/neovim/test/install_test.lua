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

  test("linked as a package, the plugin still finds the checkout's server", function(editor)
    local packages = editor.home .. "/.local/share/nvim/site/pack/puzzle-ls/start"
    vim.fn.mkdir(packages, "p")
    assert(vim.uv.fs_symlink(editor.home .. "/checkout/editors/neovim", packages .. "/puzzle-ls"))
    editor:start({ file = "typo.wordgrid", install = "", server = "checkout/target/release" })
    editor:expect_diagnostics({ "8:1 ERROR word-not-found SOIL" })
  end)
end
