--- The inventory, and the menu that shows it and saves the game. Triangle or Start opens it.
---@class Bag : epok.UIActor
local Bag = epok.UIActor:extend()

---@enum Bag.Item
Bag.Item = { Potion = 1, Key = 2 }
--- The row of the menu that follows the items.
Bag.SAVE = epok.Const(3)

--- How many there are of each item.
Bag.counts = epok.Hidden(epok.Array(2, 0))
Bag.box = epok.ActorRef()
Bag.menu = epok.ComponentRef(epok.MenuComponent)

---@async
function Bag:begin_play()
    self.counts = epok.store.get("bag", self.counts)
    self:set_ticks_when_paused(true)
    while true do
        epok.wait_ticks(1)
        epok.wait_until(epok.input.pressed(epok.Button.Triangle) or epok.input.pressed(epok.Button.Start))
        local hero = epok.find("Hero")
        if hero.state == Hero.State.Free then
            epok.time.set_paused(true)
            self:browse(hero)
            epok.time.set_paused(false)
        end
    end
end

---@param item Bag.Item
---@return Int32
function Bag:count(item)
    return self.counts[epok.Int32(item)]
end

---@param item Bag.Item
function Bag:add(item)
    self.counts[epok.Int32(item)] = self:count(item) + 1
    epok.store.set("bag", self.counts)
end

--- Whether there was one to take.
---@param item Bag.Item
---@return Bool
function Bag:take(item)
    if self:count(item) == 0 then
        return false
    end
    self.counts[epok.Int32(item)] = self:count(item) - 1
    epok.store.set("bag", self.counts)
    return true
end

---@async
---@param hero Hero
function Bag:browse(hero)
    for item in epok.variants(Bag.Item) do
        self.menu.items[epok.Int32(item)] = item .. " x" .. self:count(item)
        self.menu.disabled[epok.Int32(item)] = self:count(item) == 0
    end
    self.menu.items[Bag.SAVE] = "Save the game"
    self.box:set_active(true)
    local choice = self.menu:choose()
    self.box:set_active(false)

    if choice == Bag.SAVE then
        self:save(hero)
    elseif choice == epok.Int32(Bag.Item.Key) then
        epok.find("Dialogue"):ask("It is large enough for a gate.", "", "", "")
    elseif choice == epok.Int32(Bag.Item.Potion) and self:take(Bag.Item.Potion) then
        hero.health = Hero.FULL_HEALTH
    end
end

---@async
---@param hero Hero
function Bag:save(hero)
    epok.store.set("health", hero.health)
    epok.store.set("position", hero.position)
    epok.store.save()
    local status = epok.store.wait()
    if status == epok.StoreStatus.Done then
        epok.find("Dialogue"):ask("Saved.", "", "", "")
    else
        epok.find("Dialogue"):ask("The game was not saved: " .. status .. ".", "", "", "")
    end
end

return Bag
