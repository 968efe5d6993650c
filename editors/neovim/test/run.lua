-- Runs the tests of one file, each in a new Neovim with the plugin installed as the manual says.

local here = vim.fs.dirname(vim.fn.fnamemodify(arg[0], ":p"))
package.path = here .. "/?.lua;" .. package.path
local Editor = require("editor")

local declared, failed = 0, 0

local function test(name, body)
  declared = declared + 1
  local editor = Editor.new(vim.fs.dirname(here))
  local passed, problem = xpcall(function()
    body(editor)
    editor:expect_no_errors()
  end, debug.traceback)
  editor:close()
  io.write(passed and ("ok    %s\n"):format(name) or ("FAIL  %s\n%s\n"):format(name, problem))
  failed = failed + (passed and 0 or 1)
end

dofile(arg[1])(test)
assert(declared > 0, arg[1] .. " has no tests")
os.exit(failed == 0 and 0 or 1)
