if vim.g.loaded_puzzle_ls then
  return
end
vim.g.loaded_puzzle_ls = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("puzzle-ls needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end

-- An `on_attach` in the server's configuration would displace the user's own, or be displaced by it.
vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("puzzle-ls", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "puzzle_ls" then
      require("puzzle-ls.attach").on_attach(client, event.buf)
    end
  end,
})

vim.api.nvim_create_user_command("PuzzleBoard", function()
  require("puzzle-ls.board").open()
end, { desc = "Show the puzzle under the cursor as a board beside its text" })

for name, whole_project in pairs({ PuzzleExport = false, PuzzleExportProject = true }) do
  vim.api.nvim_create_user_command(name, function(command)
    require("puzzle-ls.export").run(command, whole_project)
  end, {
    nargs = "*",
    bang = true,
    complete = function(typed, line)
      return require("puzzle-ls.export").complete(typed, line)
    end,
    desc = ("Export this %s as a PDF, images or a page to play on"):format(
      whole_project and "project" or "file"
    ),
  })
end

vim.lsp.enable("puzzle_ls")
