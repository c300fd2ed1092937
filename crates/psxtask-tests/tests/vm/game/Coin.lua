local Coin = epok.Actor2D:extend()

Coin.twin = epok.ActorRef(Coin)

function Coin:tick(delta_seconds)
    self.rotation = self.rotation + 5
    self.twin.rotation = self.twin.rotation + 1
    self.position = self.twin.position + epok.Vector2(self.rotation, 1)
end

return Coin
