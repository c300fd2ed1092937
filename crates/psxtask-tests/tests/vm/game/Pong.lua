local Pong = Ping:extend()

---@override
function Pong:pong()
    self:ping()
end

return Pong
