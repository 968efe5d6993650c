-- Stands in for the user at a menu or a prompt, with the answers in `vim.g.answers`.
local ANSWER = [[
  local function answer()
    local answers = vim.g.answers
    vim.g.answers = vim.list_slice(answers, 2)
    return answers[1]
  end
  vim.ui.input = function(_, confirm)
    confirm(answer())
  end
  vim.ui.select = function(items, options, choose)
    local wanted = answer()
    choose(vim.iter(items):find(function(item)
      return vim.startswith(options.format_item(item), wanted)
    end))
  end
]]

local GRID = { ". . . .", ". . . .", ". . . .", ". . . ." }

local SOLVED = {
  "┏━━━━━━━━━━━┳━━━━━━━━━━━┓",
  "┃( 1─)───2─────3─────4  ┃",
  "╏5╌╌╌╌┐     ┃     ·     ┃",
  "╏  3  ╎  4  ┃  2     1  ┃",
  "┣━━━━━╍━━━━━╋━━━━━━━━━━━┫",
  "╏  2  ╎  1  ┃  4     3  ┃",
  "╏╌╌╌╌╌┼4╌╌╌╌╏╌╌╌╌╌┐     ┃",
  "┃  4  ╎  3  ┃  1  ╎  2  ┃",
  "┗━━━━━╍╍╍╍╍╍┻╍╍╍╍╍╍━━━━━┛",
}

local function start(editor, lines)
  vim.fn.writefile(lines, editor.home .. "/new.sudoku")
  editor:start({ file = "new.sudoku", init = ANSWER })
  editor:expect_on_screen("0 givens")
end

local function type_and_answer(editor, keys, answers)
  editor:lua("vim.g.answers = ...", answers)
  editor:type(keys)
end

local function expect_lines(editor, first, expected)
  editor:expect("the text", expected, function()
    return editor:lua("return vim.fn.getbufline(1, ..., '$')", first)
  end)
end

return function(test)
  test("a unique puzzle without givens is set from a selection and on the board", function(editor)
    start(editor, GRID)
    local thermo, cage = "thermo: r1c1 r1c2 r1c3 r1c4", "cage 5: r2c1 r3c1"
    type_and_answer(editor, "v$hgra", { "Add a thermometer" })
    expect_lines(editor, 6, { thermo })

    editor:type("<Esc>:PuzzleBoard<CR>")
    editor:expect_on_screen("┃(●)──────────• ┃")
    type_and_answer(editor, "jJa", { "Cells", "Cage", "5" })
    expect_lines(editor, 6, { thermo, cage })
    editor:expect_on_screen("The cage at r2c1")
    type_and_answer(editor, "jlLa", { "Cells", "Cage", "9" })
    editor:expect_parts(editor:command("messages"), { "cannot add up to 9" })
    type_and_answer(editor, "a", { "Cells", "Cage", "4" })
    expect_lines(editor, 6, { thermo, cage, "cage 4: r4c2 r4c3" })
    editor:expect_on_screen("0 givens · 3 constraints · unique")
    editor:type("s")
    editor:expect("the board", SOLVED, function()
      return editor:lua("return vim.fn.getline(3, 11)")
    end)

    editor:type("d")
    expect_lines(editor, 6, { thermo, cage })
    editor:type("u")
    expect_lines(editor, 6, { thermo, cage, "cage 4: r4c2 r4c3" })
    editor:type("1l2u")
    expect_lines(editor, 4, { ". . 1 .", "", thermo, cage, "cage 4: r4c2 r4c3" })
  end)

  test("the board shows candidates and steps, and follows the text", function(editor)
    start(editor, vim.list_extend({ "thermo: r1c1 r1c2 r1c3", "cage 7: r2c1 r2c2" }, GRID))
    editor:type(":PuzzleBoard<CR>")
    editor:expect_on_screen("2 constraints")
    editor:type("t")
    editor:expect_on_screen("┃   2   1   ┃ 1 2   1 2 ┃")
    editor:type("tn")
    editor:expect_on_screen("Step 1 of")
    editor:type("nnp")
    editor:expect_on_screen("Step 2 of")
    editor:type("ppkkkhhhjgd")
    editor:expect("the line of the cage", 2, function()
      return editor:lua("return vim.fn.line('.')")
    end)
    editor:type(":PuzzleBoard<CR><C-w>s<C-w>j<C-w>c<C-w>tdd")
    editor:expect_on_screen("1 constraint ·")
    editor:type(":PuzzleBoard<CR>q")
    editor:expect("the windows", 1, function()
      return editor:lua("return vim.fn.winnr('$')")
    end)
  end)

  test("a constraint gets another number and other cells", function(editor)
    start(editor, vim.list_extend({ "cage 3: r1c1 r1c2" }, GRID))
    editor:type(":PuzzleBoard<CR>")
    editor:expect_on_screen("The cage at r1c1")
    type_and_answer(editor, "e", { "4" })
    expect_lines(editor, 1, vim.list_extend({ "cage 4: r1c1 r1c2" }, GRID))
    editor:expect_on_screen("┏4╍")
    type_and_answer(editor, "JJe", { "6" })
    expect_lines(editor, 1, vim.list_extend({ "cage 6: r1c1 r2c1 r3c1" }, GRID))
  end)

  test("a long hint is on the screen whole, until the solver moves on", function(editor)
    local hard = ".58..3..4.....4.5...9.5......1..64.5.354..61.6..51.7..5...9.2...2.8..5..9.724536."
    vim.fn.writefile({ hard }, editor.home .. "/hard.sudoku")
    local settings =
      "vim.lsp.config('puzzle_ls', { settings = { ['puzzle-ls'] = { spoilers = false } } })"
    editor:start({ file = "hard.sudoku", init = ANSWER .. settings })
    editor:expect_on_screen("unique")
    type_and_answer(editor, "gra", { "Hint 2" })
    editor:expect_on_screen("The next digit takes 19 steps")
    editor:type("<C-w>l?" .. ("n"):rep(13))
    editor:expect_on_screen("Step 14 of 19. ALS Chain.")
    editor:expect_on_screen("? hides the hint, and n goes on.")
    editor:type("<C-w>h0r1")
    editor:expect("the windows", 2, function()
      return editor:lua("return vim.fn.winnr('$')")
    end)
  end)

  test("a draft shows where it gets stuck, and takes a suggested clue", function(editor)
    local draft = { "difficulty: easy", "cage 3: r1c1 r1c2", "....", "....", "....", "...." }
    vim.fn.writefile(draft, editor.home .. "/draft.sudoku")
    editor:start({ file = "draft.sudoku", init = ANSWER })
    editor:expect_on_screen("solutions")
    editor:type(":PuzzleBoard<CR>w")
    editor:expect_on_screen("An easy solver gets stuck after 1 step")
    editor:type("+")
    editor:expect_on_screen("A medium solver gets stuck")
    type_and_answer(editor, "A", { "Add `cage" })
    editor:expect("the lines of the text", #draft + 1, function()
      return editor:lua("return #vim.fn.getbufline('draft.sudoku', 1, '$')")
    end)
  end)

  test("the steps end when the cursor goes to another puzzle", function(editor)
    editor:start({ file = "pair.sudoku" })
    editor:type(":PuzzleBoard<CR>n")
    editor:expect_on_screen("Step 1 of")
    editor:type("<C-w>pG:PuzzleBoard<CR>")
    editor:expect("the second puzzle without a step", { true, false }, function()
      local text = editor:text()
      return { text:find("Second") ~= nil, text:find("Step") ~= nil }
    end)
  end)

  test("the board of a word grid takes letters and shows paths", function(editor)
    vim.fn.writefile({ "C A .", "X X X", "", "words: cat" }, editor.home .. "/new.wordgrid")
    editor:start({ file = "new.wordgrid", init = ANSWER })
    editor:type(":PuzzleBoard<CR>")
    editor:expect_on_screen("┃ C   A   · ┃")
    editor:type("llrts")
    expect_lines(editor, 1, { "C A T", "X X X", "", "words: cat" })
    editor:expect_on_screen("┃(C)──A───T ┃")
  end)

  test("a rule of the setter's own is coloured as an expression", function(editor)
    vim.fn.writefile({
      "define low(cells): all(c <= 3",
      "  for c in cells) # why",
      "require: r1c1 > 2",
      "low 1,2: r1c1",
    }, editor.home .. "/rule.sudoku")
    editor:start({ file = "rule.sudoku" })
    local expected = {
      ["1:1"] = "sudokuRuleHead",
      ["1:8"] = "sudokuName",
      ["1:20"] = "sudokuFunction",
      ["2:3"] = "sudokuKeyword",
      ["2:21"] = "puzzleComment",
      ["3:10"] = "sudokuCell",
      ["4:1"] = "puzzleDirective",
    }
    for place, group in pairs(expected) do
      editor:expect(place, group, function()
        local line, column = place:match("(%d+):(%d+)")
        local code = "local l, c = ... return vim.fn.synIDattr(vim.fn.synID(l, c, 1), 'name')"
        return editor:lua(code, tonumber(line), tonumber(column))
      end)
    end
  end)
end
