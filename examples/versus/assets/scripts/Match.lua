--- Moves the gem each time that it is taken, until one runner has enough.
---@class Match : epok.SceneScriptActor
local Match = epok.SceneScriptActor:extend()

local GEMS_TO_WIN = 5
local REACH = 1.2

Match.gem = epok.ActorRef(epok.Actor3D)
Match.banner = epok.ComponentRef(epok.TextComponent)
Match.is_over = epok.Hidden(false)

---@async
function Match:begin_play()
    if epok.link.status() == epok.LinkStatus.Linked and epok.link.wait() ~= epok.LinkStatus.Idle then
        self:finish("Link lost")
    end
end

function Match:tick(delta_seconds)
    self.gem.rotation.y = self.gem.rotation.y + 120 * delta_seconds
    for runner in epok.actors("Runner") do
        if not self.is_over and epok.math.distance(runner.position, self.gem.position) < REACH then
            runner:collect()
            self.gem.position.x = epok.math.random(-8.0, 8.0)
            self.gem.position.z = epok.math.random(-8.0, 8.0)
            if runner.gems == GEMS_TO_WIN then
                self:finish(runner.team .. " wins!")
            end
        end
    end
end

---@async
---@param words Text
function Match:finish(words)
    self.is_over = true
    self.banner.text = words
    epok.wait(3.0)
    epok.link.leave()
    epok.request_scene("title")
end

return Match
