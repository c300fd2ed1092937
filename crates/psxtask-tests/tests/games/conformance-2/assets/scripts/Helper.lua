---@class Helper : epok.Actor3D
local Helper = epok.Actor3D:extend()

Helper.woke = 0
Helper.timer_fired = 0
Helper.spins = 0

---@async
---@param ticks Int32
---@return Int32
function Helper:answer(ticks)
    if ticks > 0 then epok.wait_ticks(ticks) end
    self.woke = epok.time.ticks()
    return 100 + ticks
end

---@async
---@param question Text
---@return Bag.Item
function Helper:find(question)
    local counts = { 1, 2 }
    for index = 1, 2 do
        epok.wait_ticks(1)
        counts[index] = counts[index] * 10
    end
    return Bag.Item({ name = question .. "!", count = counts[1] + counts[2] })
end

function Helper:ring() self.timer_fired = epok.time.ticks() end

---@async
function Helper:race()
    epok.timer.after(0.1, "ring")
    epok.wait(0.1)
    self.woke = epok.time.ticks()
end

function Helper:give_up() epok.cancel("answer") end

function Helper:shout() epok.events.send("news " .. self.spins, 42) end

---@async
function Helper:spin()
    while true do -- runaway
        self.spins = self.spins + 1
        if self.spins == 60000 then epok.wait_ticks(1) end
    end
end

return Helper
