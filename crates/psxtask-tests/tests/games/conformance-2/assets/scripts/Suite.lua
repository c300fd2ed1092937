---@class Suite : epok.Actor3D
local Suite = epok.Actor3D:extend()

-- The base of each group of checks. A failure is logged with its number in the group.
Suite.checks = 0
Suite.failed = 0
Suite.finished = false
Suite.trace = 0

---@param truth Bool
function Suite:holds(truth)
    self.checks = self.checks + 1
    if not truth then
        self.failed = self.failed + 1
        epok.log(self, " failed check ", self.checks)
    end
end

---@param digit Int32
---@return Int32
function Suite:note(digit)
    self.trace = self.trace * 10 + digit
    return digit
end

---@param digits Int32
function Suite:noted(digits)
    self:holds(self.trace == digits)
    self.trace = 0
end

return Suite
