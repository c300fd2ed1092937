---@class Order : Check
local Order = Check:extend()

Order.count = 0

function Order:begin_play()
    self:operands()
    self:short_circuits()
    self:loops()
    self:finish()
end

---@return Int32
function Order:bump()
    self.count = self.count + 1
    self.position.x = self.position.x + 1
    return self.count
end

---@param digit Int32
---@param answer Bool
---@return Bool
function Order:say(digit, answer)
    self:note(digit)
    return answer
end

---@param a Int32
---@param b Int32
---@param c Int32
---@return Int32
function Order:digits(a, b, c) return a * 100 + b * 10 + c end

function Order:operands()
    self:same(self:note(1) - self:note(2) * self:note(3), -5)
    self:noted(123)
    self:same(self:digits(self:note(4), self:note(5), self:note(6)), 456)
    self:noted(456)
    -- Property reads happen in their turn.
    self:same(self:digits(self.count, self:bump(), self.count), 11)
    self:same(self.count * 10 + self:bump(), 12)
    self:same(self:bump() * 10 + self.count, 33)
    self:holds(self.count < self:bump())
    self.count = self.count + self:bump()
    self:same(self.count, 9)
    self:same_raw(self.position.x - epok.to_fixed(self:bump() * 0) - self.position.x, -4096)
    -- What was known of a property is forgotten at a call.
    self.count = 2147483646
    self:bump()
    self:same(self.count + 1, 2147483647)
end

function Order:short_circuits()
    self:holds(not (self:say(1, false) and self:say(2, true)))
    self:holds(self:say(3, true) or self:say(4, true))
    self:holds(self:say(5, false) or self:say(6, true) and self:say(7, true))
    self:noted(13567)
    self:holds(self:say(1, false) == (self:say(2, false) and self:note(3) == self:note(4)))
    self:noted(12)
    if self:say(1, false) then
        self:note(2)
    elseif self:note(3) < self:note(4) then
        self:note(5)
    elseif self:say(6, true) then
        self:note(7)
    end
    self:noted(1345)
end

function Order:loops()
    for n = 1, 7, 3 do self:note(n) end
    for n = 3, 1, -1 do self:note(n) end
    ---@diagnostic disable-next-line: count-down-loop
    for n = 2, 1 do self:note(n) end
    self:noted(147321)
    for n = 1, 3 do
        n = n + 5
        self:note(n)
    end
    self:noted(678)
    for n = 2147483645, 2147483647, 2 do self:note(n - 2147483640) end
    for n = -2147483647, -2147483648, -1 do self:note(-2147483640 - n) end
    self:noted(5778)
    local total = self:i(0)
    for _ = 1, 65536 do total = total + 1 end
    self:same(total, 65536)
    local total = total + 1
    do local total = total + 1 end
    self:same(total, 65537)
end

return Order
