---@class Waits : Suite
local Waits = Suite:extend()

Waits.helper = epok.ActorRef(Helper)
Waits.doomed = epok.ActorRef(Helper)
Waits.mark = 0

--- Checks how many ticks have passed since the last such check.
---@param ticks Int32
function Waits:took(ticks)
    self:holds(epok.time.ticks() - self.mark == ticks)
    self.mark = epok.time.ticks()
end

---@async
---@param digit Int32
function Waits:blink(digit)
    self:note(digit)
    epok.wait_ticks(2)
    self:note(digit + 1)
end

---@async
---@param digit Int32
---@return Int32
function Waits:slowly(digit)
    epok.wait_ticks(1)
    return self:note(digit)
end

---@async
function Waits:ask_helper() self:note(self.helper:answer(3) - 100) end

---@async
---@param action Int32
function Waits:soon(action)
    epok.wait_ticks(2)
    if action == 1 then self.helper:give_up() end
    if action == 2 then self.helper:answer(0) end
    if action == 3 then self.doomed:destroy() end
    if action == 4 then self.helper:shout() end
    self:note(action)
end

---@async
---@param depth Int32
function Waits:again(depth)
    if depth == 1 then epok.start(self:again(2)) end
    self:note(depth)
    epok.wait_ticks(1)
    self:note(depth + 5)
end

---@async
function Waits:times()
    epok.wait(0.05)
    self:took(3)
    epok.wait(0)
    epok.wait_ticks(-5)
    self:took(2)
    epok.wait_ticks(130)
    self:took(130)
    epok.wait_until(self:note(1) == 1)
    epok.wait_until(self:note(2) == 2 and epok.time.ticks() == self.mark + 2)
    self:took(2)
    self:noted(1222)
end

---@async
function Waits:expressions()
    self:holds(self:note(1) + self:slowly(2) * self:note(3) + self.trace == 7 + 123)
    self:holds(self.trace + self:slowly(4) == 127)
    self:noted(1234)
    self:holds(self:slowly(1) == 1 or self:slowly(2) == 2)
    if self:slowly(3) == 0 and self:slowly(4) == 4 then
        self:note(5)
    elseif self:slowly(6) == 6 then
        self:note(7)
    end
    self:noted(1367)
    self:took(5)
    self:holds(self.helper:answer(0) == 100)
    local item = self.helper:find("Key " .. self.failed)
    self:holds(item.name == "Key 0!" and item.count == 30)
    self:took(2)
end

---@async
function Waits:loops()
    for outer = self:slowly(1), self:slowly(3) do
        local inner = 0
        while self:slowly(inner) < outer do inner = inner + 1 end
        if outer == 2 then break end
    end
    self:noted(1301012)
    for last = 2147483646, 2147483647 do
        self:slowly(last - 2147483640)
        last = 0
    end
    self:noted(67)
    self:took(9)
end

---@async
function Waits:runs()
    epok.start(self:blink(1))
    epok.start(self:blink(3))
    self:holds(epok.is_running("blink"))
    epok.wait_ticks(3)
    self:holds(not epok.is_running("blink"))
    epok.start(self:again(1))
    epok.start(self:ask_helper())
    epok.cancel("ask_helper")
    local woke = self.helper.woke
    epok.wait_ticks(4)
    self:holds(self.helper.woke == woke)
    self:noted(134217)
    self:took(7)

    for action = 1, 2 do
        epok.start(self:soon(action))
        self:holds(self.helper:answer(9) == 0)
        self:took(3)
    end
    epok.start(self:soon(3))
    self:holds(self.doomed:answer(9) == 0)
    self:holds(self.doomed:answer(9) == 0) -- miss
    self:took(3)
    epok.start(self:soon(4))
    self:note(epok.wait_event("news 0") - 37)
    self:holds(epok.events.sender() == self.helper)
    epok.wait_ticks(1)
    self:noted(12354)
    self:took(3)
end

---@async
function Waits:holds_up()
    local helper = self.helper
    epok.start(helper:race())
    epok.wait_ticks(2)
    helper:set_active(false)
    epok.wait_ticks(5)
    helper:set_active(true)
    self:set_ticks_when_paused(true)
    epok.time.set_paused(true)
    epok.wait_ticks(7)
    epok.time.set_paused(false)
    epok.wait_ticks(6)
    self:holds(helper.woke == self.mark + 6 + 5 + 7 and helper.timer_fired == helper.woke)
    self:took(20)
end

---@async
function Waits:begin_play()
    self:times()
    self:expressions()
    self:loops()
    self:runs()
    self:holds_up()
    self.helper:spin()
    self:holds(self.helper.spins == 60000 + 65536)
    self:took(2)

    for _ = 1, 3 do epok.spawn("Helper") end
    epok.wait_ticks(1)
    for each in epok.actors("Helper") do
        each:destroy()
        epok.wait_ticks(1)
    end
    self:holds(epok.count("Helper") == 0)
    self:took(5)
    self.finished = true
end

return Waits
