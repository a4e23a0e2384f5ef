-- Edits a file in Neovim with the configuration that we ship, and reads what the editor then shows.
local ERROR, INFO = vim.diagnostic.severity.ERROR, vim.diagnostic.severity.INFO

local function same(found, expected)
  assert(vim.deep_equal(found, expected), "found " .. vim.inspect(found) .. ", expected " .. vim.inspect(expected))
end

local function has(text, part)
  assert(text:find(part, 1, true), "expected '" .. part .. "' in: " .. text)
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

-- What the server has sent since the last edit.
local published = {}
local show = vim.lsp.handlers["textDocument/publishDiagnostics"]
vim.lsp.handlers["textDocument/publishDiagnostics"] = function(failure, result, ...)
  if result.version == 0 or result.version == vim.b.changedtick then
    table.insert(published, result.diagnostics)
  end
  return show(failure, result, ...)
end

local function edit(number, text)
  published = {}
  vim.api.nvim_buf_set_lines(0, number - 1, number, false, { text })
end

-- Waits for so many diagnostics. Gives the line, the underlined text and the severity of each, and then the messages.
local function shown(count)
  local function has_come()
    return #published > 0 and #published[#published] == count
  end
  assert(vim.wait(100000, has_come, 10), "the last diagnostics are " .. vim.inspect(published[#published]))
  local places, messages = {}, {}
  for _, each in ipairs(vim.diagnostic.get(0)) do
    table.insert(places, { each.lnum + 1, line(each.lnum + 1):sub(each.col + 1, each.end_col), each.severity })
    table.insert(messages, each.message)
  end
  return places, messages
end

local function ask(method, number, before)
  vim.api.nvim_win_set_cursor(0, { number, select(2, line(number):find(before, 1, true)) })
  local _, answer = next(vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 100000))
  return answer.result
end

local function session()
  vim.o.virtualedit = "onemore"
  local file = vim.fn.tempname() .. ".thm"
  vim.fn.writefile({
    "params a, δ\r",
    "assume 1 <= a and δ = a\r",
    "let b = a + δ\r",
    "game {a, b}\r",
    "theorem first: δ >= 1 and forall x < a: x in P\r",
    "theorem second: forall x: g(x) <= 1\r",
    "theorem third: δ + δ = 2a\r",
  }, file)
  vim.cmd("edit " .. file)
  same(vim.bo.fileformat, "dos")

  local places, messages = shown(3)
  same(places, { { 5, "theorem first", INFO }, { 6, "theorem second", ERROR }, { 7, "theorem third", INFO } })
  same(messages[1], "proved")
  has(messages[2], "least counterexample: a = 1, δ = 1, x = 2")

  has(ask("textDocument/hover", 7, "theorem t").contents.value, "theorem third: (delta + delta) = (2 * a)")
  same(ask("textDocument/definition", 7, "δ + ").range, {
    start = { line = 0, character = 10 },
    ["end"] = { line = 0, character = 11 },
  })
  same(ask("textDocument/definition", 4, "{a, ").range.start, { line = 2, character = 4 })

  -- Every error is shown, at its own place. In UTF-16 a δ takes one unit and a 𝐚 two.
  vim.api.nvim_buf_set_lines(0, 7, 7, false, { "claim fourth: δ + δ = nonsense", "claim fifth: δ < 𝐚 + 1" })
  edit(6, "theorem second: δ = perod")
  places, messages = shown(3)
  same(places, { { 6, "perod", ERROR }, { 8, "nonsense", ERROR }, { 9, "𝐚", ERROR } })
  has(messages[1], "period")

  edit(8, "claim fourth: a = \\alp")
  local completions = {}
  for _, item in ipairs(ask("textDocument/completion", 8, "\\alp")) do
    completions[item.filterText] = item.textEdit
  end
  same(completions["\\alpha"].newText, "α")
  same(completions["\\alpha"].range.start, { line = 7, character = 18 })
  local labels = vim.tbl_map(function(item)
    return item.label
  end, ask("textDocument/completion", 6, "per"))
  assert(vim.tbl_contains(labels, "period") and vim.tbl_contains(labels, "b"), vim.inspect(labels))

  -- Statements that mean what they did have their verdicts in the very first answer.
  vim.api.nvim_buf_set_lines(0, 7, 9, false, {})
  edit(6, "theorem second: forall x: g(x) <= 2")
  same(select(2, shown(3)), { "proved", "proved", "proved" })
  same(#published[1], 2)

  -- A definition changes the meaning of just the statements that rest on it.
  edit(3, "let b = δ // 2 + 1")
  places = shown(3)
  same(#published[1], 1)
  same(places[1], { 5, "theorem first", ERROR })

  -- An edit cancels a proof that would not end, and the statement after it gets its turn.
  edit(6, "theorem second: forall n >= 2: exists p in primes: 2n - p in primes")
  shown(2)
  vim.wait(600)
  edit(6, "theorem second: b >= 1")
  same(shown(3)[2], { 6, "theorem second", INFO })
end

local passed, failure = xpcall(session, debug.traceback)
io.stderr:write(passed and "" or failure .. "\n")
vim.cmd(passed and "quitall!" or "cquit")
