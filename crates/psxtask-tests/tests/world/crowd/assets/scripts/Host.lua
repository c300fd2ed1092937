---@class Host : epok.SceneScriptActor
local Host = epok.SceneScriptActor:extend()

Host.tip = epok.ActorRef()

function Host:begin_play()
    for i = 1, 512 do
        epok.spawn("Busy")
    end
end

function Host:tick(delta_seconds)
    if epok.time.ticks() == 5 then
        epok.events.send("call")
        epok.events.send("call")
    elseif epok.time.ticks() == 6 then
        self:chain(2700, true)
    elseif epok.time.ticks() == 7 then
        self:chain(258, false)
    end
end

---@param length Int32
---@param downward Bool
function Host:chain(length, downward)
    local last = epok.spawn("Link")
    local first_refused = 0
    for i = 1, length - 1 do
        local link = epok.spawn("Link")
        local attached = (downward and epok.attach(link, last)) or (not downward and epok.attach(last, link))
        if not attached and first_refused == 0 then
            first_refused = i
        end
        if not attached and not downward then
            -- One link fewer at the far end makes room.
            epok.detach(self.tip)
            epok.log("then ", epok.attach(last, link))
        end
        if i == 1 then
            self.tip = last
        end
        last = link
    end
    epok.log("refused ", first_refused)
end

return Host
