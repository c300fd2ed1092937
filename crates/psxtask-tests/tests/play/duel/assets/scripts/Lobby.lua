---@class Lobby : epok.SceneScriptActor
local Lobby = epok.SceneScriptActor:extend()

Lobby.outcome = epok.LinkStatus.Idle

---@async
function Lobby:begin_play()
    epok.wait_until(epok.input.held(epok.Button.L1) or epok.input.held(epok.Button.R1))
    if epok.input.held(epok.Button.L1) then
        epok.math.seed(1234)
        epok.store.set("owner", "host")
        -- More than the connection holds at once.
        epok.store.set("scores", epok.Array(100, 123456))
        epok.link.host("main")
    else
        epok.store.set("owner", "guest")
        epok.link.join()
    end
    self.outcome = epok.link.wait()
end

return Lobby
