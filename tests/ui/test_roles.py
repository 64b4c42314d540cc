"""Seeing and changing what a column is."""

from linreg_gui.data.formats import Role
from tests.project.test_roles import TEXT, chosen, in_use

GROUPS = "Groups of rows that belong together, such as one person's"


def captions(user):
    return [user.table.table_model.nature_of(column) for column in user.document.table.columns]


def test_only_a_role_that_is_not_obvious_is_shown(user):
    user.open(
        "No,Date,Ward,x,y\n" + "".join(f"{n + 1},2024-01-{n + 10},{'AB'[n % 2]},{n % 5},{n * n}\n" for n in range(12))
    )
    assert captions(user) == ["ID", "Date", "Text", "Number", "Number"]


def test_the_column_s_menu_changes_a_role_in_one_undo_step_that_reload_keeps(user):
    user.open(TEXT)
    before = user.document.project
    user.column_menu("Farm", "This column holds", GROUPS)
    assert captions(user)[0] == "Group"
    assert "Farm" not in user.equation
    user.menu("undo")
    assert user.document.project.has_same_work(before)
    assert "Farm" in user.equation
    user.menu("redo")
    (user.folder / "flats.csv").write_text(TEXT + "3,40,1,50,210\n")
    user.menu("reload")
    assert (len(user.document.table), chosen(user.document.project)) == (97, {"Farm": Role.GROUP})
    user.column_menu("Farm", "This column holds", "Automatic: Amounts or measurements")
    assert captions(user)[0] == "Number"


def test_naming_a_column_under_standard_errors_gives_it_the_role(user):
    user.open(TEXT)
    user.go("Model")
    user.option("Standard errors", "Group column", "Farm")
    user.option("Standard errors", "Time column", "Visit")
    assert chosen(user.document.project) == {"Farm": Role.GROUP, "Visit": Role.TIME}
    assert "Farm" not in in_use(user.document.project)
    user.option("Standard errors", "Group column", "Automatic")
    assert chosen(user.document.project) == {"Visit": Role.TIME}
