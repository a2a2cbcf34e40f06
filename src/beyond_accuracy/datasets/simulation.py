"""Invented buildings, to stand in for the earthquake files."""

from typing import Any

import numpy as np
import pandas as pd

from .buildings import COLUMNS, GRADE, ID, LETTERS, MATERIALS, USES

# For each main material: its share of buildings, its frailty in log odds, the share that is
# under five years old, and the chances of foundations r, w, u, i and h.
BUILDS = {
    "mud_mortar_stone": (0.76, 0.0, 0.065, [0.975, 0.01, 0.012, 0, 0.003]),
    "adobe_mud": (0.045, 0.0, 0.065, [0.9, 0.02, 0.07, 0, 0.01]),
    "mud_mortar_brick": (0.035, -0.3, 0.065, [0.8, 0.02, 0.17, 0, 0.01]),
    "timber": (0.055, -1.9, 0.25, [0.15, 0.8, 0.03, 0, 0.02]),
    "cement_mortar_brick": (0.055, -2.2, 0.3, [0.35, 0.02, 0.53, 0.09, 0.01]),
    "rc_non_engineered": (0.03, -3.8, 0.3, [0.15, 0, 0.25, 0.6, 0]),
    "rc_engineered": (0.02, -4.2, 0.35, [0.02, 0, 0.05, 0.93, 0]),
}


def simulated_earthquake(rows: int = 10_000, seed: int = 23) -> pd.DataFrame:
    """Invented buildings with the columns of `earthquake`, and about the same shares of damage.

    Damage depends on place, main material, age and floors. It is no evidence about Nepal.
    The default seed is one on which lesson 07's SGD goes wrong as it does on the real files.
    """
    rng = np.random.default_rng(seed)
    shares, frailties, shares_new, foundations = map(np.array, zip(*BUILDS.values()))
    build = rng.choice(len(BUILDS), rows, p=shares)
    concrete = np.char.startswith(list(BUILDS), "rc_")[build]

    def falling(options: int) -> np.ndarray:
        return np.minimum(rng.geometric(0.7, rows), options) - 1

    table: dict[str, Any] = {ID: rng.choice(max(rows, 1_000_000), rows, replace=False)}
    # Places nest, and their ids are shuffled: a code says nothing about its neighbours.
    village = rng.integers(12_568, size=rows)
    district = village * 1_428 // 12_568
    region = district * 31 // 1_428
    for level, place, count in ((1, region, 31), (2, district, 1_428), (3, village, 12_568)):
        table[f"geo_level_{level}_id"] = rng.permutation(count)[place]

    floors = np.minimum(1 + rng.binomial(3, 0.37, rows) + concrete * falling(6), 9)
    years = 5 * np.ceil(rng.gamma(1.5, np.where(frailties[build] < -1, 1.3, 2.85))).astype(int)
    age = np.where(rng.random(rows) < 0.005, 995, years) * (rng.random(rows) > shares_new[build])
    area = rng.lognormal(1.95 + 0.5 * concrete, 0.45)
    table |= {
        "count_floors_pre_eq": floors,
        "age": age,
        "area_percentage": area.round().clip(1, 100).astype(int),
        "height_percentage": rng.normal(1 + 2.1 * floors, 1).round().clip(2, 32).astype(int),
        "count_families": rng.binomial(1, 0.92, rows) * (1 + falling(9) // 2),
    }
    for column, letters in LETTERS.items():
        table[column] = np.array(list(letters))[falling(len(letters))]
    foundation = rng.multinomial(1, foundations[build]).argmax(axis=1)
    table["foundation_type"] = np.array(list(LETTERS["foundation_type"]))[foundation]
    for material in MATERIALS:
        is_main = np.array(list(BUILDS))[build] == material
        as_well = 0.2 if material == "timber" else 0 if material in BUILDS else 0.03
        table[f"has_superstructure_{material}"] = (is_main | (rng.random(rows) < as_well)) * 1
    table["has_secondary_use"] = (rng.random(rows) < 0.11) * 1
    use = rng.choice(USES, rows, p=[0.56, 0.28, *[0.02] * 8])
    for name in USES:
        table[f"has_secondary_use_{name}"] = table["has_secondary_use"] * (use == name)

    shaking = np.interp(region, [0, 8, 24, 30], [-1.6, -0.9, 0.6, 2.7])
    shaking += rng.normal(0, 0.5, 1_428)[district]
    # New work varies more: some is built to modern rules, and some in haste.
    wear = np.where(age < 5, rng.normal(-0.5, 1.6, rows), np.interp(age, [5, 30], [-0.1, 0.05]))
    wear += 0.15 * (floors - 2)
    damage = shaking + frailties[build] + wear + rng.logistic(size=rows)
    # Most of the buildings that escape lightly are in a few calm regions.
    escape = np.interp(region, [0, 6, 10], [-3.0, -3.3, -5.3]) - 0.35 * frailties[build]
    table[GRADE] = 1 + (damage > escape) + (damage > 0.5)
    return pd.DataFrame(table)[[*COLUMNS, GRADE]]
