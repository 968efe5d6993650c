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

vim.lsp.enable("puzzle_ls")
