--- Chooses between two pads and the link cable.
---@class Title : epok.SceneScriptActor
local Title = epok.SceneScriptActor:extend()

local TWO_PADS = 1
local HOST = 2

Title.menu = epok.ComponentRef(epok.MenuComponent)
Title.notice = epok.ComponentRef(epok.TextComponent)

---@async
function Title:begin_play()
    -- `play --link-host` links before the first scene.
    while epok.link.status() ~= epok.LinkStatus.Linked do
        local choice = self.menu:choose()
        -- The players' timing gives each match its own gems.
        epok.math.seed(epok.time.ticks())
        if choice == TWO_PADS then
            break
        elseif choice == HOST then
            epok.link.host("arena")
        else
            epok.link.join()
        end
        self.notice.text = "Waiting for the other console\nCircle: cancel"
        -- A link that succeeds replaces this scene, so only a failure gets past here.
        if epok.link.wait() == epok.LinkStatus.Idle then
            self.notice.text = ""
        else
            self.notice.text = "One console must host this game,\nand the other join it"
        end
    end
    epok.request_scene("arena")
end

function Title:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Circle) then
        epok.link.leave()
    end
end

return Title
