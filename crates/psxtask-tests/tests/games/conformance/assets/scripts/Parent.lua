---@class Parent : Native
local Parent = Native:extend()

Parent.class = 5

---@override
function Parent:describe(base) return Parent.super.describe(self, base) * 10 + 2 end

---@return Int32
function Parent:rank() return 1 end

---@return Int32
function Parent:ask_rank() return self:rank() end

function Parent:begin_play() self:note(1) end

return Parent
