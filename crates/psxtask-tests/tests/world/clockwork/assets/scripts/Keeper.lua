local Keeper = epok.SceneScriptActor:extend()

Keeper.next_scene = 1
Keeper.base = epok.ActorRef(epok.Actor3D)
Keeper.turret = epok.ActorRef(epok.Actor3D)
Keeper.flat = epok.ActorRef(epok.Actor2D)

function Keeper:begin_play()
    self:set_ticks_when_paused(true)
    epok.timer.after(0.5, "finish")

    epok.log(epok.attach(self.turret, self.base), " ", epok.attach(self.base, self.turret))
    epok.log(epok.world_position(self.turret), " ", epok.forward(self.turret), " ", epok.right(self.turret), " ", epok.up(self.turret))
    epok.look_at(self.turret, epok.Vector3(8.0, 0.0, 5.0))
    epok.log(self.turret.rotation, " ", epok.forward(self.turret))
    epok.detach(self.turret)
    epok.log(self.turret.position, " ", self.turret.rotation)
    epok.look_at(self.flat, epok.Vector2(3.0, 100.0))
    epok.log(self.flat.rotation, " ", epok.forward_2d(self.flat), " ", -0.1, " ", 2.0625)
end

function Keeper:tick(delta_seconds)
    local tick = epok.time.ticks()
    if tick == 7 or tick == 11 then
        epok.time.set_paused(tick == 7)
    elseif tick == 19 or tick == 20 then
        epok.events.send("stop", tick)
    end
end

function Keeper:finish()
    epok.log(epok.time.seconds(), " ", epok.timer.is_set("finish"))
    epok.log(epok.input.axis(epok.Axis.LeftX), " ", epok.input.axis(epok.Axis.LeftY), " ", epok.input.axis(epok.Axis.RightX))
    epok.store.set_int("laps", 2)
    epok.request_scene(self.next_scene)
end

return Keeper
