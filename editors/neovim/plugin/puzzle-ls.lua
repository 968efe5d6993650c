if vim.g.loaded_puzzle_ls then
  return
end
vim.g.loaded_puzzle_ls = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("puzzle-ls needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end

vim.lsp.enable("puzzle_ls")
