-- `:PuzzleExport` and `:PuzzleExportProject`.

local M = {}

---@class PuzzleExportForm
---@field name string
---@field help string
---@field ending string What follows the name of the source in that of the result.
---@field params table<string, string|boolean>

---@type PuzzleExportForm[]
local FORMS = {
  {
    name = "pdf",
    help = "a book or a sheet, with the answers",
    ending = ".pdf",
    params = { to = "pdf" },
  },
  {
    name = "worksheet",
    help = "a PDF with a name line and no answers",
    ending = "-worksheet.pdf",
    params = { worksheet = true },
  },
  { name = "web", help = "a page to play on", ending = "-play.html", params = { to = "web" } },
  {
    name = "png",
    help = "an image of each puzzle",
    ending = ".png",
    params = { to = "png", wordList = true },
  },
  {
    name = "png-answers",
    help = "an image of each answer",
    ending = "-answer.png",
    params = { to = "png", solution = true },
  },
  {
    name = "svg",
    help = "an image of each puzzle",
    ending = ".svg",
    params = { to = "svg", wordList = true },
  },
  {
    name = "svg-answers",
    help = "an image of each answer",
    ending = "-answer.svg",
    params = { to = "svg", solution = true },
  },
  {
    name = "html",
    help = "pages to print from a browser",
    ending = ".html",
    params = { to = "html" },
  },
}

---@param result PuzzlePrintResult
---@param offers_to_open boolean
local function report(result, offers_to_open)
  local others = #result.files > 1 and (" and %d more"):format(#result.files - 1) or ""
  local done = ("Exported %s%s."):format(vim.fn.fnamemodify(result.files[1], ":~:."), others)
  local level = #result.warnings > 0 and vim.log.levels.WARN or vim.log.levels.INFO
  vim.notify(table.concat({ done, unpack(result.warnings) }, "\n"), level)
  if offers_to_open then
    vim.ui.select({ "Open it" }, { prompt = "What next?" }, function(choice)
      local failure = choice and select(2, vim.ui.open(result.files[1]))
      if failure then
        vim.notify(failure, vim.log.levels.ERROR)
      end
    end)
  end
end

---@param client vim.lsp.Client
---@param params PuzzlePrintParams
---@param offers_to_open boolean
local function request(client, params, offers_to_open)
  vim.api.nvim_echo({ { "Exporting…" } }, false, {})
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request("puzzle-ls/print", params, function(failure, result)
    if failure then
      local can_force = type(failure.data) == "table" and failure.data.canForce
      local advice = can_force and " Add ! to the command to export it anyway." or ""
      vim.notify(("Could not export: %s.%s"):format(failure.message, advice), vim.log.levels.ERROR)
    elseif result then
      report(result, offers_to_open)
    end
  end)
end

---@param form PuzzleExportForm
---@param whole_project boolean
---@return string
local function usual_output(form, whole_project)
  local file = vim.api.nvim_buf_get_name(0)
  if whole_project then
    local folder = vim.fs.root(0, "puzzle-ls.toml") or vim.fs.dirname(file)
    return vim.fs.joinpath(folder, vim.fs.basename(folder) .. form.ending)
  end
  return (vim.fn.filereadable(file) == 1 and vim.fn.fnamemodify(file, ":r") or "puzzle")
    .. form.ending
end

---The arguments are a form, a file, or both. Without any, it asks.
---@param command vim.api.keyset.create_user_command.command_args
---@param whole_project boolean
function M.run(command, whole_project)
  local client = vim.lsp.get_clients({ name = "puzzle_ls", bufnr = 0 })[1]
    or whole_project and vim.lsp.get_clients({ name = "puzzle_ls" })[1]
  if not client then
    vim.notify("Open a sudoku or a word grid first.", vim.log.levels.ERROR)
    return
  end
  local document = vim.lsp.util.make_text_document_params(0)
  ---@param form PuzzleExportForm?
  ---@param output string
  local function export(form, output)
    local params = vim.tbl_extend("force", form and form.params or {}, {
      textDocument = document,
      wholeProject = whole_project,
      output = vim.fs.abspath(output),
      force = command.bang,
    })
    request(client, params, #command.fargs == 0)
  end

  if #command.fargs > 0 then
    ---@type PuzzleExportForm?
    local form = vim.iter(FORMS):find(function(it)
      return it.name == command.fargs[1]
    end)
    local output = table.concat(command.fargs, " ", form and 2 or 1)
    export(form, form and output == "" and usual_output(form, whole_project) or output)
    return
  end
  local function label(form)
    return ("%s: %s"):format(form.name, form.help)
  end
  vim.ui.select(FORMS, { prompt = "Export as", format_item = label }, function(form)
    if form then
      local default = vim.fn.fnamemodify(usual_output(form, whole_project), ":~:.")
      vim.ui.input(
        { prompt = "Save as: ", default = default, completion = "file" },
        function(output)
          if output and output ~= "" then
            export(form, output)
          end
        end
      )
    end
  end)
end

---@param typed string
---@param line string
---@return string[]
function M.complete(typed, line)
  if line:match("^%s*%S+%s+%S+%s") then
    return vim.fn.getcompletion(typed, "file")
  end
  local names = vim.iter(FORMS):map(function(form)
    return vim.startswith(form.name, typed) and form.name or nil
  end)
  return names:totable()
end

return M
