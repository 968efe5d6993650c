-- Where the server program is.

local M = {}

local NAME = "puzzle-ls"

---The checkout that holds this plugin, even if the plugin was installed as a symbolic link.
---@return string
local function checkout()
  local this_file = debug.getinfo(1, "S").source:sub(2)
  local real_file = vim.uv.fs_realpath(this_file) or this_file
  return vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(real_file), "../../../.."))
end

---The server on PATH, else the checkout's release build, else the bare name to be found later.
---@return string
function M.find()
  if vim.fn.executable(NAME) == 1 then
    return NAME
  end
  -- exepath() adds the `.exe` on Windows.
  local built = vim.fn.exepath(vim.fs.joinpath(checkout(), "target", "release", NAME))
  return built ~= "" and built or NAME
end

---The program that Neovim will run, the user's own `cmd` included; nil if that is a function.
---@return string?
function M.configured()
  local cmd = vim.lsp.config.puzzle_ls.cmd
  return type(cmd) == "table" and cmd[1] or nil
end

---@return string[]
function M.install_advice()
  return {
    ("Run `cargo install --locked --path .` in %s, then restart Neovim."):format(checkout()),
    "Or name the program: vim.lsp.config('puzzle_ls', { cmd = { '/path/to/puzzle-ls', '--stdio' } })",
  }
end

return M
