--- Sets out once, and notes how that ends.
local Walker = epok.NavigationAgent:extend()

Walker.goal = epok.Vector3(0.0, 0.0, 0.0)
Walker.prey = epok.ActorRef()
Walker.reachable = false
Walker.nearest = epok.Vector3(0.0, 0.0, 0.0)
Walker.walked_ticks = 0
Walker.outcome = ""

---@async
function Walker:begin_play()
    self.reachable = epok.navigation.is_reachable(self.position, self.goal)
    self.nearest = epok.navigation.nearest_point(self.goal)
    if epok.is_valid(self.prey) then
        self.outcome = "caught " .. self:chase(self.prey)
    else
        self.outcome = "arrived " .. self:move_to(self.goal)
    end
end

function Walker:tick(delta_seconds)
    if self.moving and self.plans > 0 then
        self.walked_ticks = self.walked_ticks + 1
    end
end

return Walker
