---@class Life : Check
local Life = Check:extend()

-- Ticks after the two placed children, and before any that is spawned.
Life.ticks = 0
Life.first = epok.ActorRef(Child)
Life.made = epok.ActorRef()
Life.stale = epok.ActorRef()
Life.nobody = epok.ActorRef()
Life.kind = epok.ClassRef(Check)

function Life:begin_play()
    self:noted(1212)
    self:holds(epok.is_a(self.first, "Child") and epok.is_a(self.first, "epok::Actor3D"))
    self:holds(not epok.is_a(self.first, "Life") and not epok.is_a(self.nobody, "epok.Actor"))
    self:holds(epok.is_valid(epok.cast(self.first, "Check")))
    self:holds(not epok.is_valid(epok.cast(self.first, "Native")))
    self:holds(not epok.request_scene(2))
end

function Life:tick(delta_seconds)
    self.ticks = self.ticks + 1
    if self.ticks == 1 then
        -- Scene order, with each actor before its components.
        self:noted(567)
        self.made = epok.spawn("Child")
        self:holds(not epok.is_valid(self.made))
        self:noted(0)
    elseif self.ticks == 2 then
        -- The spawn began and `second` ended when the first batch did.
        self:holds(epok.is_valid(self.made))
        self:noted(123456)
        self:holds(epok.is_valid(self.first))
    elseif self.ticks == 3 then
        self:holds(not epok.is_valid(self.first))
        self:noted(934)
    elseif self.ticks == 4 then
        self:noted(934)
        self.stale = self.made
        self.made = epok.spawn_class(self.kind, self.nobody)
    elseif self.ticks == 5 then
        -- The new actor may have the old one's storage, but not its handle.
        self:holds(epok.is_valid(self.made) and not epok.is_valid(self.stale))
        self:holds(not epok.is_a(self.stale, "Child"))
        self:holds(not epok.is_valid(epok.cast(self.stale, "Child")))
        self:noted(12)
    elseif self.ticks == 7 then
        self:noted(9934)
        self.made = epok.spawn("Child")
    elseif self.ticks == 8 then
        -- A spawn is the child of its spawner, so it is switched off and on with it.
        self:set_active(false)
        self:set_active(true)
        self:noted(1232)
    elseif self.ticks == 62 then
        self:noted(9934)
        self:holds(epok.request_scene(1))
    end
end

function Life:end_play(end_play_reason)
    self:same(self.ticks, 62)
    self:holds(end_play_reason == 1)
    self:finish()
end

return Life
