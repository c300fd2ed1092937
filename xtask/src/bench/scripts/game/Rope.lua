local Rope = RopeState:extend()

function Rope:tick(delta_seconds)
    for knot = 2, #self.knots - 1 do
        local here = self.knots[knot]
        local pull = self.knots[knot - 1] - here + (self.knots[knot + 1] - here)
        local speed = self.speeds[knot] * self.drag + (pull * self.stiffness + self.gravity) * delta_seconds
        self.speeds[knot] = speed
        self.knots[knot] = here + speed * delta_seconds
    end
end

return Rope
