---@class Referee : epok.SceneScriptActor
local Referee = epok.SceneScriptActor:extend()

Referee.first_roll = 0
Referee.outcome = epok.LinkStatus.Idle
Referee.diverged_tick = 0
Referee.card = epok.StoreStatus.Idle
Referee.card_tick = 0

---@async
function Referee:begin_play()
    self.first_roll = epok.math.random(0, 1000000)
    self.outcome = epok.link.wait()
    self.diverged_tick = epok.link.diverged_tick()
end

function Referee:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Square, 1) then
        self:save_and_load()
    elseif epok.input.pressed(epok.Button.Select, 1) then
        epok.link.leave()
    end
end

---@async
function Referee:save_and_load()
    epok.store.save()
    epok.store.wait()
    epok.store.clear()
    epok.store.load()
    self.card = epok.store.wait()
    self.card_tick = epok.time.ticks()
end

return Referee
