---@class Loops : Suite
local Loops = Suite:extend()

Loops.limit = 3

function Loops:begin_play()
    for n = self:note(1), self:note(2) + self.limit, 2 do
        self.limit = 0
        self:note(n)
    end
    self:noted(12135)
    for outer = 1, 3 do
        for inner = 9, self.limit, -1 do
            if inner < 8 then break end
            self:note(inner)
        end
        if outer == 2 then break end
    end
    self:noted(9898)
    for n = 2147483646, 2147483647 + self.limit do self:note(n - 2147483640) end
    for n = 1, self.limit do self:note(n) end
    self:noted(67)

    local count = 0
    while self:note(count) < self:note(2) do count = count + 1 end
    self:noted(21222)
    count = 0
    while count < 65536 do count = count + 1 end
    for _ = 1, count do count = count + 1 end
    self:holds(count == 131072)
    for n = self.limit, 2147483647 do
        if n == 5 then break end
    end
    self.finished = true
end

return Loops
