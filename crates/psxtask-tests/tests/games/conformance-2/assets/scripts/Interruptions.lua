---@class Interruptions : Suite
local Interruptions = Suite:extend()

--- The actor that has one is stopped while it calls it.
Interruptions.bystander = epok.ActorRef(Interruptions)

function Interruptions:relay()
    self:note(1)
    epok.events.send("inner")
    self:note(3)
end

---@async
function Interruptions:hear_inner()
    epok.wait_event("inner")
    self:note(2)
end

---@async
function Interruptions:hear_outer()
    epok.wait_event("outer")
    self:note(4)
end

---@async
---@return Int32
function Interruptions:give_up()
    epok.cancel("give_up")
    return 7
end

---@async
function Interruptions:restart_caller()
    epok.start(self:caller(false))
    epok.wait_ticks(1)
    self:note(9)
end

---@async
---@param is_first Bool
function Interruptions:caller(is_first)
    if is_first then self:restart_caller() end
    epok.wait_ticks(1)
    self:note(1)
end

---@async
function Interruptions:fail()
    assert(self.finished) -- stop
end

---@async
function Interruptions:begin_play()
    if epok.is_valid(self.bystander) then
        self.bystander:fail()
        return
    end
    epok.events.listen("outer", "relay")
    self:holds(self:give_up() == 0)
    self:holds(not epok.is_running("fail"))

    epok.start(self:hear_outer())
    epok.start(self:hear_inner())
    epok.events.send("outer")
    self:noted(1234)
    epok.events.ignore("outer")

    epok.start(self:caller(true))
    epok.wait_ticks(2)
    self:noted(1)
    self.finished = true
end

return Interruptions
