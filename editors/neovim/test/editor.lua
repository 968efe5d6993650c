-- A Neovim with a home folder of its own, driven by keys as a user would.

local Editor = {}
Editor.__index = Editor

local TIMEOUT_MS = 10000

local function make_parent(path)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  return path
end

local function copy_files(from, to)
  for name, kind in vim.fs.dir(from, { depth = math.huge }) do
    if kind == "file" then
      assert(vim.uv.fs_copyfile(from .. "/" .. name, make_parent(to .. "/" .. name)))
    end
  end
end

-- The plugin is copied so that it cannot find a stale build in the real checkout.
function Editor.new(plugin)
  local home = vim.fn.tempname()
  local installed = home .. "/checkout/editors/neovim"
  copy_files(plugin, installed)
  copy_files(vim.fs.dirname(plugin) .. "/fixtures", home)
  return setmetatable({ home = home, checkout = vim.fs.dirname(vim.fs.dirname(plugin)) }, Editor)
end

-- The first Lua block of a page that starts so, with its placeholder pointed at the plugin's copy.
function Editor:snippet(page, start)
  local text = table.concat(vim.fn.readfile(self.checkout .. "/" .. page), "\n")
  local pattern = "```lua\n(" .. vim.pesc(start or "") .. ".-)```"
  local block = assert(text:match(pattern), page .. " has no such Lua block")
  local code, replaced = block:gsub("/path/to/puzzle%-ls", function()
    return self.home .. "/checkout"
  end)
  assert(replaced > 0, page .. ": the Lua block has no /path/to/puzzle-ls")
  return code
end

-- `server` is the folder under home that gets the server, or false; PATH is `bin` and `path`.
-- `install` is the code that loads the plugin, and `init` the user's own.
function Editor:start(options)
  options = vim.tbl_extend("keep", options or {}, { server = "bin", init = "" })
  if options.server then
    local link = ("%s/%s/puzzle-ls"):format(self.home, options.server)
    assert(vim.uv.fs_symlink(vim.env.PUZZLE_LS_BINARY, make_parent(link)))
  end
  local init = make_parent(self.home .. "/.config/nvim/init.lua")
  local install = options.install or self:snippet("docs/editors.md")
  vim.fn.writefile(vim.split(install .. "\n" .. options.init, "\n"), init)
  self.channel = vim.fn.jobstart({ vim.v.progpath, "--embed", "--headless", "-n", options.file }, {
    rpc = true,
    cwd = self.home,
    clear_env = true,
    env = { HOME = self.home, PATH = table.concat({ self.home .. "/bin", options.path }, ":") },
  })
  self:expect("start-up", 1, function()
    return self:lua("return vim.v.vim_did_enter")
  end)
end

function Editor:close()
  if self.channel then
    vim.fn.jobstop(self.channel)
    vim.fn.jobwait({ self.channel }, TIMEOUT_MS)
  end
end

function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, "nvim_exec_lua", code, { ... })
end

function Editor:command(command)
  return self:lua("return vim.fn.execute(...)", command)
end

function Editor:type(keys)
  self:lua("vim.api.nvim_feedkeys(vim.keycode(...), 'tx', false)", keys)
end

-- The keys arrive as a terminal's do, without waiting for each other, and Insert mode stays on.
function Editor:input(keys)
  vim.rpcrequest(self.channel, "nvim_input", keys)
end

function Editor:text()
  return table.concat(self:lua("return vim.api.nvim_buf_get_lines(0, 0, -1, false)"), "\n")
end

-- Waits until `read` gives the expected value.
function Editor.expect(_, what, expected, read)
  local deadline = vim.uv.hrtime() + TIMEOUT_MS * 1e6
  local actual = read()
  while not vim.deep_equal(actual, expected) do
    if vim.uv.hrtime() > deadline then
      error(("%s: expected %s, got %s"):format(what, vim.inspect(expected), vim.inspect(actual)), 2)
    end
    vim.wait(20)
    actual = read()
  end
end

-- Each is written "LINE:COLUMN SEVERITY CODE TEXT", where TEXT is what is underlined.
function Editor:expect_diagnostics(expected)
  self:expect("diagnostics", expected, function()
    return self:lua([[
      local found = vim.tbl_map(function(d)
        local text = vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
        local severity = vim.diagnostic.severity[d.severity]
        return ("%d:%d %s %s %s"):format(d.lnum + 1, d.col + 1, severity, d.code, text)
      end, vim.diagnostic.get(0))
      table.sort(found)
      return found
    ]])
  end)
end

-- Presses K, and gives the text of the window that opens.
function Editor:hover()
  -- Neovim must first notice the cursor's last move, which would close the window.
  self:input("K")
  self:expect("a hover window", true, function()
    return self:lua("return vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview or -1)")
  end)
  return self:lua([[
    local bufnr = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
    return table.concat(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false), "\n")
  ]])
end

-- Each is written "LINE:COLUMN", where a highlight for the cursor's text starts.
function Editor:expect_highlights(expected)
  self:expect("highlights", expected, function()
    return self:lua([[
      local namespace = vim.api.nvim_create_namespace("nvim.lsp.references")
      return vim.tbl_map(function(mark)
        return ("%d:%d"):format(mark[2] + 1, mark[3] + 1)
      end, vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, {}))
    ]])
  end)
end

-- Waits until the screen shows the text, which may be a lens or a hint.
function Editor:expect_on_screen(text)
  self:expect("the screen", text, function()
    local screen = self:lua([[
      vim.cmd("redraw!")
      local cells = {}
      for row = 1, vim.o.lines do
        for column = 1, vim.o.columns do
          table.insert(cells, vim.fn.screenstring(row, column))
        end
        table.insert(cells, "\n")
      end
      return table.concat(cells)
    ]])
    return screen:find(text, 1, true) and text or screen
  end)
end

-- An error in a callback fails no call of the test's; it only leaves a message.
function Editor:expect_no_errors()
  local messages = self:command("messages")
  assert(not messages:find("stack traceback") and not messages:find("deprecated"), messages)
end

function Editor.expect_parts(_, text, parts)
  for _, part in ipairs(parts) do
    assert(text:find(part, 1, true), ("expected %q in:\n%s"):format(part, text))
  end
end

return Editor
