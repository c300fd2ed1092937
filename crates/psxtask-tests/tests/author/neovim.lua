-- An editing session in Neovim, whose own client turns columns into positions and applies edits.

local function wait_for(what, condition)
    assert(vim.wait(120000, condition, 10), "no " .. what)
end

local function expect(found, expected)
    assert(vim.deep_equal(found, expected), vim.inspect(found) .. " is not " .. vim.inspect(expected))
end

--- Puts the cursor at the start of the first `text` of a line, and asks about that place.
local function ask(method, line, text, more)
    vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(text, 1, true) - 1 })
    local params = vim.tbl_extend("error", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
    local _, response = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 120000))
    return response.result or error(method .. " gives " .. vim.inspect(response))
end

local function open(path)
    vim.cmd("edit " .. vim.fn.fnameescape(path))
    wait_for("server", function()
        local _, client = next(vim.lsp.buf_get_clients(0))
        return client and client.initialized
    end)
end

local function session()
    open("assets/scripts/the guards/Guard.lua")
    local line = vim.fn.getline(5)
    vim.fn.setline(5, (line:gsub("speed", "sped")))
    wait_for("diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
    local found = vim.diagnostic.get(0)[1]
    expect(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col), "sped")

    vim.fn.setline(5, (line:gsub("self.speed%)", "epok.input. ;")))
    local labels = vim.tbl_map(function(item) return item.label end, ask("completion", 5, " ;"))
    assert(vim.tbl_contains(labels, "pressed"), vim.inspect(labels))
    local help = ask("signatureHelp", 5, " ;")
    expect({ help.signatures[1].label, help.activeParameter }, { "epok.log(...)", 0 })
    vim.fn.setline(5, line)
    wait_for("end to the diagnostics", function() return #vim.diagnostic.get(0) == 0 end)

    expect(ask("hover", 5, "speed").contents.value, "```lua\nGuard.speed: Fixed = 2.5\n```\n\nMetres a second.")
    expect(#ask("references", 5, "speed", { context = { includeDeclaration = true } }), 3)

    open("assets/scenes/main.toml")
    vim.lsp.util.jump_to_location(ask("definition", 1, "speed"), "utf-16")
    expect({ vim.fn.expand("%:t"), vim.api.nvim_win_get_cursor(0) }, { "Guard.lua", { 3, 6 } })

    vim.lsp.util.apply_workspace_edit(ask("rename", 5, "speed", { newName = "pace" }), "utf-16")
    vim.cmd("wall")
    vim.lsp.util.apply_workspace_edit(ask("rename", 1, "Guard", { newName = "Sentry" }), "utf-16")
    vim.cmd("wall")
end

local succeeded, message = xpcall(session, debug.traceback)
io.stderr:write(succeeded and "" or message)
vim.cmd(succeeded and "qall!" or "cquit")
