"""The earthquake case study: a reader for DrivenData's files."""

from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import CourseError

ID, GRADE = "building_id", "damage_grade"
VALUES, LABELS = "train_values.csv", "train_labels.csv"
# The commonest letter first.
LETTERS = {
    "land_surface_condition": "tno",
    "foundation_type": "rwuih",
    "roof_type": "nqx",
    "ground_floor_type": "fxvzm",
    "other_floor_type": "qxjs",
    "position": "stjo",
    "plan_configuration": "dquscaomnf",
    "legal_ownership_status": "vawr",
}
MATERIALS = [
    "adobe_mud", "mud_mortar_stone", "stone_flag", "cement_mortar_stone", "mud_mortar_brick",
    "cement_mortar_brick", "timber", "bamboo", "rc_non_engineered", "rc_engineered", "other",
]  # fmt: skip
USES = [
    "agriculture", "hotel", "rental", "institution", "school", "industry", "health_post",
    "gov_office", "use_police", "other",
]  # fmt: skip
COLUMNS = [
    ID, "geo_level_1_id", "geo_level_2_id", "geo_level_3_id", "count_floors_pre_eq", "age",
    "area_percentage", "height_percentage", *list(LETTERS)[:-1],
    *(f"has_superstructure_{material}" for material in MATERIALS),
    "legal_ownership_status", "count_families",
    "has_secondary_use", *(f"has_secondary_use_{use}" for use in USES),
]  # fmt: skip
AGAIN = "Download it again from DrivenData, and do not save it from a spreadsheet."


def earthquake(folder: str | Path) -> pd.DataFrame:
    """`train_values.csv` and `train_labels.csv` from `folder`, joined on `building_id`.

    The rows keep the order of the values file. `damage_grade` is 1 (low), 2 (medium) or
    3 (almost complete destruction). `docs/data.md` says how to get the files.
    """
    folder = Path(folder).expanduser()
    values, labels = _read(folder / VALUES, COLUMNS), _read(folder / LABELS, [ID, GRADE])
    for name, table, other_name, other in (
        (VALUES, values, LABELS, labels),
        (LABELS, labels, VALUES, values),
    ):
        unmatched = table[ID][~table[ID].isin(other[ID])]
        if len(unmatched):
            raise CourseError(
                f"{ID} {unmatched.iloc[0]} is in {name} but not in {other_name} "
                f"({len(unmatched):,} unmatched in all). One file is cut short, or is not the "
                "training file. Download both again from DrivenData."
            )
    return values.merge(labels, on=ID, how="left")


def _read(path: Path, columns: list[str]) -> pd.DataFrame:
    if not path.is_file():
        raise CourseError(
            f"There is no {path.name} in {path.parent}. Download it from DrivenData's Richter's "
            "Predictor competition, and save it there under that name. See docs/data.md."
        )
    try:
        table = pd.read_csv(path, skipinitialspace=True, low_memory=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"{path} cannot be read as CSV: {str(error).strip()}. {AGAIN}") from None
    table.columns = table.columns.str.strip().str.lower()
    if table.columns.has_duplicates:
        raise CourseError(f"{path} has two columns with the same name. {AGAIN}")
    if missing := [column for column in columns if column not in table]:
        named = ", ".join(missing[:3]) + (f" and {len(missing) - 3} more" if missing[3:] else "")
        raise CourseError(
            f"{path} is missing columns: {named}. Its first line should be the column names, "
            f"separated by commas, and it begins {str(table.columns[0])[:40]!r}. {AGAIN}"
        )
    table = table[columns].dropna(how="all")
    if table.empty:
        raise CourseError(f"{path} has no rows. {AGAIN}")
    table = pd.DataFrame({column: _checked(table[column], path) for column in columns})
    repeated = table[ID][table[ID].duplicated()]
    if len(repeated):
        raise CourseError(
            f"{path} has a duplicate {ID}, {repeated.iloc[0]}, and needs one row for each "
            f"building. {AGAIN}"
        )
    return table


def _checked(cells: pd.Series, path: Path) -> pd.Series:
    """One stray cell would make a column text, which one-hot encoding would silently accept."""
    if cells.name in LETTERS:
        wanted, values = "one lower-case letter", cells
        valid = cells.isin(list("abcdefghijklmnopqrstuvwxyz"))
    else:
        values = pd.to_numeric(cells, errors="coerce").astype(float)
        wanted = "1, 2 or 3" if cells.name == GRADE else "a whole number"
        valid = values.isin([1, 2, 3]) if cells.name == GRADE else values % 1 == 0
    if not valid.all():
        row = int(np.flatnonzero(~valid)[0])
        found = "missing" if pd.isna(cells.iloc[row]) else repr(str(cells.iloc[row])[:40])
        place = f"row {row + 1:,} below the header"
        raise CourseError(f"In {path}, {place}, {cells.name} is {found}, not {wanted}. {AGAIN}")
    return values if cells.name in LETTERS else values.astype("int64")
