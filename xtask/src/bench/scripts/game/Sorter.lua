local Sorter = SorterState:extend()

---@param values Int32[]
function Sorter.sort(values)
    for next = 2, #values do
        local value = values[next]
        local at = next - 1
        while at >= 1 and values[at] > value do
            values[at + 1] = values[at]
            at = at - 1
        end
        values[at + 1] = value
    end
end

function Sorter:tick(delta_seconds)
    for index = 1, #self.scores do
        self.seed = (self.seed * 75 + 74) % 65537
        self.scores[index] = self.seed
    end
    Sorter.sort(self.scores)
end

return Sorter
