---@class Bag : Suite
local Bag = Suite:extend()

local SLOTS = 2 * 2
local PRICES = { 3, 5, 8 }

---@enum Bag.Kind
Bag.Kind = { Herb = 0, Key = 7, Map = 3 }
Bag.Item = epok.Record({ name = "", kind = Bag.Kind.Herb, count = 1, fresh = true })
Bag.Chest = epok.Record({ locked = false, items = epok.Array(2, Bag.Item()), at = epok.Vector2(1, 2) })
Bag.STARTER = epok.Const(Bag.Item({ name = "Rope", count = SLOTS }))

Bag.items = epok.Array(SLOTS, Bag.Item())
Bag.chest = Bag.Chest()
Bag.counts = { 1, 2, 3, 4, 5 }
Bag.weight = 1.5
Bag.exit = epok.SceneRef()
Bag.other = epok.ActorRef(Bag)

---@param item Bag.Item
---@return Text
function Bag.label(item) return item.name .. " x" .. item.count end

---@param values Int32[]
function Bag.sort(values)
    for last = #values, 2, -1 do
        for at = 1, last - 1 do
            if values[at] > values[at + 1] then
                local larger = values[at]
                values[at] = values[at + 1]
                values[at + 1] = larger
            end
        end
    end
end

---@param values Int32[]
---@return Int32
function Bag.digits(values)
    local all = 0
    for _, value in ipairs(values) do all = all * 10 + value end
    return all
end

---@param values Int32[]
---@return Int32
function Bag.spoil(values)
    values[1] = 9
    values[#values + 1] = 9 -- miss
    return Bag.digits(values)
end

---@param row Int32[3]
---@return Int32[3]
function Bag.reversed(row)
    local first = row[1]
    row[1] = row[3]
    row[3] = first
    return row
end

---@param row Int32[3]
---@param more Int32
---@return Int32
function Bag.total(row, more) return Bag.digits(row) + more end

---@return Bag.Chest
function Bag:locked_chest()
    local chest = self.chest
    chest.locked = true
    return chest
end

function Bag:records()
    self:holds(self.items[1].name == "Herb" and self.items[1].count == 1 and self.items[4].fresh)
    self.items[2] = Bag.Item({ count = self:note(1), name = "Key", kind = Bag.Kind(self:note(7)) })
    self:noted(17)
    local copy = self.items[2]
    copy.count = 5
    self:holds(Bag.label(self.items[2]) == "Key x1" and Bag.label(copy) == "Key x5")
    self:holds(Bag.label(Bag.STARTER) == "Rope x4" and copy.kind == Bag.Kind.Key)

    self.chest = Bag.Chest({ items = { copy, Bag.STARTER } })
    local locked = self:locked_chest()
    locked.items[1].count = 6
    self:holds(locked.locked and not self.chest.locked and self.chest.items[1].count == 5)
    self:holds(self:locked_chest().items[2].name == "Rope" and locked.at.y == 2)
    local lost = self.other:locked_chest() -- miss
    lost.at.x = 4
    self:holds(lost.items[2].count == 0 and self.other.chest.at.x == 0) -- miss
end

function Bag:arrays()
    local values = { 4, self:note(1), 3, self:note(2) }
    self:noted(12)
    local before = values
    Bag.sort(values)
    self:holds(Bag.digits(values) == 1234 and Bag.digits(before) == 4132)
    self:holds(values[1] + Bag.spoil(values) + values[1] == 1 + 9234 + 9)
    self:holds(Bag.spoil(PRICES) == 958 and PRICES[1] == 3 and #PRICES == 3)
    local row = { 1, 2, 3 }
    self:holds(Bag.digits(Bag.reversed(row)) == 321 and row[1] == 1)
    local spoilt = row
    self:holds(Bag.total(spoilt, Bag.spoil(spoilt)) == 123 + 923)
    local grid = epok.Array(2, row)
    Bag.spoil(grid[2])
    self:holds(Bag.digits(grid[1]) == 123 and Bag.digits(grid[2]) == 923)
    self:holds(Bag.digits(grid[self.checks]) == 0) -- miss
    for round = 1, 2 do
        local fresh = epok.Array(200, 0)
        fresh[200] = fresh[200] + round
        self:note(fresh[200])
    end
    self:noted(12)
end

--- The interpreter keeps this array in registers, and must still see what a call does to it.
---@param at Int32
function Bag:small_array(at)
    for index = 1, 5 do self.counts[index] = self.counts[index] + self.counts[6 - index] end
    self.counts[at] = 0
    self.counts[at + 2] = 7 -- miss
    self:sort_counts()
    self.weight = self.weight + epok.Fixed(self.counts[at - 4]) -- miss
    self.counts[at - 3] = self.counts[at]
end

function Bag:sort_counts()
    self.counts[5] = self.counts[5] - 2
    Bag.sort(self.counts)
end

function Bag:begin_play()
    self:small_array(4)
    self:holds(Bag.digits(self.counts) == 66669)
    self:records()
    self:arrays()
    for kind in epok.variants(Bag.Kind) do self:note(epok.Int32(kind) + 1) end
    for phase in epok.variants(epok.TriggerPhase) do self:note(epok.Int32(phase)) end
    self:noted(184012)
    self:holds(Bag.Kind(self.checks) == Bag.Kind.Herb) -- miss
    self:holds(self.weight == 2 and (self.weight + 3.5) % 1.25 == 0.5 and -self.weight % 1.5 == -0.5)
    self:holds(self.weight % (self.weight - 2) == 0 and self.exit == "main")

    epok.store.set("bag " .. 1 + self.failed, self.items)
    self.items = epok.Array(SLOTS, Bag.STARTER)
    self.items = epok.store.get("bag 1", self.items)
    self:holds(self.items[2].kind == Bag.Kind.Key and epok.store.get("none", "at all") == "at all")
    epok.store.set("bag " .. 2 + self.failed, self.counts)
    local kinds = epok.store.get("bag 2", epok.Array(2, Bag.Kind.Key))
    self:holds(kinds[1] == Bag.Kind.Key and kinds[2] == Bag.Kind.Key)
    assert(self.failed == 0)
    self.finished = true
    assert(self.checks == 0, "after " .. #self.items) -- stop
    self.finished = false
end

return Bag
