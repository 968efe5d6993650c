local program = require("puzzle-ls.program")

local M = {}

local VERSION_TIMEOUT_MS = 5000

---@param name string
local function check_program(name)
  local path = vim.fn.exepath(name)
  if path == "" then
    vim.health.error(("%s was not found"):format(name), program.install_advice())
    return
  end
  local result = vim.system({ path, "--version" }, { text = true }):wait(VERSION_TIMEOUT_MS)
  local version = vim.trim(result.stdout or "")
  if result.code == 0 and vim.startswith(version, "puzzle-ls ") then
    vim.health.ok(("%s at %s"):format(version, path))
  else
    vim.health.error(("%s does not answer as puzzle-ls"):format(path), program.install_advice())
  end
end

function M.check()
  vim.health.start("puzzle-ls")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("The plugin needs Neovim 0.11 or later")
    return
  end
  local name = program.configured()
  if name then
    check_program(name)
  else
    vim.health.info("`cmd` is a function, so the server program was not checked")
  end
end

return M
