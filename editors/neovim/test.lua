-- Drives `vfsheet lsp` from a real Neovim, set up by vfsheet.lua. With vfsheet on PATH, from this folder:
--   nvim --headless --clean -n -S vfsheet.lua -S test.lua

local HEADER = "INFANTRY UNITS Figures Weapon (Range) Fire Melee Tenacity Special Rules Points"
local ROW = 'Jäger 🎺 24-36 Musket (12") 3 4 3 Skirmishers, Sqare 10'
local PATIENCE = 20000
local folder = vim.fn.tempname()

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), ("wanted %s, found %s"):format(vim.inspect(wanted), vim.inspect(found)))
end

local function await(what, has_happened)
  assert(vim.wait(PATIENCE, has_happened, 10), "never saw " .. what)
end

local function line(buffer, number)
  return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

local function set_line(buffer, number, text)
  vim.api.nvim_buf_set_lines(buffer, number - 1, number, false, { text })
end

local function open(name, lines)
  vim.fn.writefile(lines, folder .. "/" .. name)
  vim.cmd("edit " .. vim.fn.fnameescape(folder .. "/" .. name))
  await("the server", function()
    return next(vim.lsp.buf_get_clients(0)) and vim.lsp.buf.server_ready()
  end)
  return vim.api.nvim_get_current_buf()
end

local function await_codes(buffer, codes)
  await("the problems " .. vim.inspect(codes), function()
    local found = vim.tbl_map(function(problem)
      return problem.code
    end, vim.diagnostic.get(buffer))
    return vim.deep_equal(found, codes)
  end)
end

local function go_to(number, words)
  vim.api.nvim_win_set_cursor(0, { number, line(0, number):find(words, 1, true) - 1 })
end

local function ask(method, params)
  local _, reply = next(vim.lsp.buf_request_sync(0, method, params or vim.lsp.util.make_position_params(), PATIENCE))
  return reply.result, reply.error
end

local function test()
  vim.fn.mkdir(folder)
  local club = open("club ä.vfs", { "CLUB", HEADER, ROW })

  -- Neovim counts bytes, so this is right only if both sides agree on the "ä" and the emoji.
  await_codes(club, { "misspelt-rule" })
  local slip = vim.diagnostic.get(club)[1]
  same(ROW:sub(slip.col + 1, slip.end_col), "Sqare")

  go_to(3, "rmishers")
  same(ask("textDocument/completion").items[1].label, "Skirmishers")
  assert(ask("textDocument/hover").contents.value:find('Read as: Add 6" to the range', 1, true))

  go_to(3, "Sqare")
  vim.ui.select = function(choices, _, choose)
    choose(choices[1])
  end
  vim.lsp.buf.code_action()
  await_codes(club, {})
  same(line(club, 3), (ROW:gsub("Sqare", "Square")))

  local _, refusal = ask("no/such/method", vim.empty_dict())
  same(refusal.code, -32601)

  local whole = { textDocument = vim.lsp.util.make_text_document_params() }
  same(ask("textDocument/documentSymbol", whole)[1].detail, "10 points")
  same(#ask("textDocument/semanticTokens/full", whole).data, 15)

  vim.lsp.buf.formatting_sync({}, PATIENCE)
  assert(line(club, 3):find('24-36    Musket (12")', 1, true), line(club, 3))

  -- The club's sheet is never saved.
  local list = open("list.vfs", { "LIST", "Based on: club ä.vfs", "BRIGADE: One", "2 x Füsiliere" })
  await_codes(list, { "unknown-unit" })
  set_line(club, 4, "Füsiliere = Line Infantry")
  await_codes(list, {})

  go_to(4, "siliere")
  vim.lsp.buf.rename("Grenadiere")
  await("the new name", function()
    return line(list, 4) == "2 x Grenadiere" and line(club, 4) == "Grenadiere = Line Infantry"
  end)

  go_to(4, "Grenadiere")
  -- Neovim waits a moment before it sends a change to another buffer.
  await("the new name's definition", function()
    return ask("textDocument/definition") ~= nil
  end)
  vim.lsp.buf.definition()
  await("the definition", function()
    return vim.api.nvim_get_current_buf() == club and vim.api.nvim_win_get_cursor(0)[1] == 4
  end)
end

local passed, reason = xpcall(test, debug.traceback)
io.stdout:write(passed and "Neovim: passed\n" or reason .. "\n")
vim.cmd(passed and "qall!" or "cquit")
