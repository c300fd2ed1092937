---@class Keeper : Usable
local Keeper = Usable:extend()

---@async
---@override
function Keeper:use(hero)
    local animator = epok.component(self, "epok.AnimatorComponent")
    epok.look_at(self, epok.Vector3(hero.position.x, self.position.y, hero.position.z))
    animator:play("Talk", 0.2)
    if epok.store.get("gate open", false) then
        self:say("The gate is open. Mind the old guard: they never left their posts.")
    elseif epok.find("Bag"):count(Bag.Item.Key) > 0 then
        self:say("That is the key! Up the steps with you, before the light goes.")
    elseif epok.store.get("promised", false) then
        self:say("The key is in my chest, behind the hedge.")
    else
        self:plead()
    end
    animator:play("Idle", 0.3)
end

---@async
function Keeper:plead()
    local answer = epok.find("Dialogue"):ask(
        "Night is coming, and the Ember that warms this valley lies shut in the keep. Will you fetch it?",
        "I will.",
        "What is in it for me?",
        "Not today."
    )
    if answer == 3 then
        self:say("Then I hope that you like the cold.")
        return
    elseif answer == 2 then
        epok.find("Bag"):add(Bag.Item.Potion)
        self:say("Hmph. Have this potion. Triangle opens your bag.")
    end
    epok.store.set("promised", true)
    self:say("The key is in my chest, behind the hedge. If the toadstools bite, Square swings your sword.")
end

return Keeper
