#pragma once

#include <string_view>

// A catalogue of each system with every kind of list rule, at prices that are easy to add up.
namespace muster::test {

constexpr std::string_view flintloque_book = R"(
name = "Crypt"
[races]
ghoul = { points = 9, steady = 3, wounds = 3, march = { double = 22, quick = 16, slow = 11, half_step = 5 } }
[experience]
average = { points = 0 }
veteran = { points = 5, melee = 1 }
[types]
regular = { points = 0 }
[reputations]
professional = { points = 0 }
heroic = { points = 10 }
[weapons]
musket = { points = 10, reload_steps = 1, range = [15, 30], accuracy = [60, 40], impact = [6, 5] }
rifle = { title = "Long Gun", points = 14, reload_steps = 1, range = [20, 40], accuracy = [70, 50], impact = [6, 5] }
pistol = { points = 3, reload_steps = 1, range = [8], accuracy = [50], impact = [4] }
bayonet = { points = 1, melee = 1 }
[specials]
drum = { points = 5, morale = 1, aura = 10 }
great-drum = { points = 8, morale = 2, aura = 10 }
shield = { points = 2, steady = 1 }
[troops]
ghouls = { race = "ghoul", weapons = ["musket", "bayonet"], tags = ["line"] } # 20 points
bats = { race = "ghoul", weapons = ["bayonet"] } # 10
drummer = { race = "ghoul", weapons = ["bayonet"], specials = ["drum"], options = ["great-drum for drum"] } # 15
witch = { race = "ghoul", weapons = ["pistol"], points = 30, options = [] }
baron = { race = "ghoul", weapons = ["pistol", "bayonet"], points = 50, unique = true }
hunters = { race = "ghoul", weapons = ["musket", "bayonet"], points = 25 }
elves = { race = "ghoul", weapons = ["rifle"], points = 25 }
dwarves = { race = "ghoul", weapons = ["musket"], points = 25 }
[factions.crypt]
title = "The Crypt"
troops = ["ghouls", "bats", "drummer", "witch", "baron"]
options = ["veteran", "heroic"]
limits = { witch = { max = 1, per_points = 200 }, line = { min_points_share = 25 }, bats = { max_points_share = 30 } }
[factions.hunt]
troops = ["hunters"]
options = ["rifle for musket", "shield for bayonet", "heroic"]
allies = ["wood", "hill"]
allies_share = 25
limits = { rifle-for-musket = { max = 4 } }
[factions.wood]
title = "Oak and Ash"
troops = ["elves"]
options = ["shield"]
[factions.hill]
troops = ["dwarves"]
)";

constexpr std::string_view baroque_book = R"(
system = "baroque"
name = "Field army"
[weapons]
musket = { range = [5, 15, 30], dice = [2, 0, -2] }
carbine = { range = [5, 15], dice = [1, -1] }
[specials]
stakes = { points = 2, cohesion = 1 }
pavises = { points = 5, cohesion = 2 }
[troops]
foot = { points = 18, type = "muskets", move = 6, vbu = 4, vd = 1, weapon = "musket", specials = ["stakes"] } # 20
horse = { points = 25, type = "gallopers", move = 10, vbu = 5, impetus = 3, vd = 2, options = ["stakes"] }
guard = { points = 30, type = "trotters", move = 8, vbu = 6, impetus = 2, vd = 3, unique = true }
guns = { points = 10, type = "artillery", move = 3, vbu = 1, vd = 1, weapon = "musket", options = [] }
scots = { points = 15, type = "irregular-foot", move = 8, vbu = 4, impetus = 4, vd = 2 }
croats = { points = 15, type = "light-horse", move = 12, vbu = 3, impetus = 1, vd = 1, weapon = "carbine" }
[factions.crown]
troops = ["foot", "horse", "guard", "guns"]
options = ["carbine for musket", "pavises for stakes"]
allies = ["clans", "border"]
allies_share = 20
limits = { guns = { max = 1, per_points = 100 }, foot = { min = 1, per_points = 80 }, horse = { max_points_share = 40 } }
[factions.clans]
troops = ["scots"]
[factions.border]
troops = ["croats"]
)";

} // namespace muster::test
