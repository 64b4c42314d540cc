"""The words for every notice and refusal. A refusal names the cause and the way out."""

from linreg_gui.i18n import later, later_n, tr, trn
from linreg_gui.notices import Notice

_Words = dict[str, str | tuple[str, str]]

_READING: _Words = {
    "file_missing": later("There is no file “{path}”. Check the name and the folder."),
    "not_a_file": later("“{path}” is not a file. Choose a spreadsheet or a text file."),
    "unreadable": later(
        "“{path}” can't be read ({reason}). Close it in other programs, or copy it to a folder of your own."
    ),
    "empty_file": later("The file is empty. Choose a file with a table in it."),
    "no_rows": later("The file has no rows of data, only a header or text. Put the data under the column names."),
    "not_a_table": later(
        "This is not a table, or its text encoding is unknown. Save it as CSV or xlsx from the program that made it."
    ),
    "web_page": later(
        "This is a web page (HTML or XML), whatever its name says. Open it in Excel and save it as xlsx or CSV."
    ),
    "password": later(
        "The workbook is protected by a password. Open it in Excel, remove the password and save a copy."
    ),
    "damaged_workbook": later(
        "The file is damaged, or is not a workbook. Download it again, or open it in Excel and save a copy."
    ),
    "wrong_encoding": later(
        "The text can't be read as {encoding}. Choose another encoding, or save the file as CSV UTF-8."
    ),
    "unknown_encoding": later("There is no text encoding called “{encoding}”. Try utf-8, shift_jis or windows-1252."),
    "unknown_sheet": later("There is no sheet “{name}”. The sheets are: {sheets}."),
    "unclosed_quote": later(
        "A quotation mark in row {row} is never closed, so the rows after it can't be told apart. Close or remove it."
    ),
    "mostly_too_wide": later(
        "Most rows ({rows}) have more fields than the header's {fields}. A comma inside numbers may be splitting "
        "them: choose another separator or header row, or save the file as xlsx."
    ),
    "formulas_not_saved": later_n(
        "{count} formula has no saved value. Open the file in Excel or LibreOffice and save it again.",
        "{count} formulas have no saved values. Open the file in Excel or LibreOffice and save it again.",
    ),
    "too_many_rows": later("There are more than {limit} rows, which is the limit. Use a part of the data."),
    "too_many_columns": later("There are more than {limit} columns, which is the limit. Use a part of the data."),
    "too_many_cells": later("There are more than {limit} cells, which is the limit. Use a part of the data."),
    "workbook_too_large": later(
        "The workbook unpacks to more than {limit} MB, which is the limit. Save the sheet as CSV."
    ),
    "sheet_too_large": later(
        "The sheet spans more cells than the limit for workbooks. Delete any stray cell far from the table, or save "
        "the sheet as CSV."
    ),
    "stray_cell": later(
        "The sheet reaches as far as {cell} but is nearly all empty, which is past the limit. Delete the stray cell, "
        "or copy the table to a new sheet."
    ),
    "not_enough_memory": later(
        "This needs about {needed} GB of memory, and {available} GB is free. Use fewer rows or terms, or close other "
        "programs."
    ),
    "skipped_above": later_n(
        "Row {rows} of the file was taken as a title, not as data.",
        "{count} rows above the table ({rows}) were taken as titles, not as data.",
    ),
    "skipped_below": later_n(
        "Row {rows} of the file was taken as a note, not as data.",
        "{count} rows below the table ({rows}) were taken as notes, not as data.",
    ),
    "skipped_repeated_header": later_n(
        "Row {rows} of the file repeats the header and was skipped.",
        "{count} rows of the file ({rows}) repeat the header and were skipped.",
    ),
    "names_in_first_row": later("Row {row} looks like the names of the columns."),
    "no_header": later("The file has no header row, so the columns are numbered."),
    "header_rows": later("Rows {rows} of the file were read together as the header."),
    "row_names": later("The header is one field short, so the first column was taken as row names."),
    "unnamed_last_column": later(
        "The last column ({column}) has no name in the header. If a decimal comma has split “{previous}” into two "
        "fields, both columns are wrong: save the file again as xlsx."
    ),
    "repeated_names": later("Repeated column names were numbered: {columns}."),
    "later_sheet": later("The sheet “{name}” was opened, because it is the first with a table of numbers."),
    "ambiguous_decimal": later(
        "The decimal mark in {columns} is ambiguous: “{example}” was read as {taken}, but could mean {other}."
    ),
    "ambiguous_dates": later(
        "The order of day and month in {columns} is ambiguous: “{example}” was read as {taken}, but could mean {other}."
    ),
    "summary_rows": later_n(
        "Row {rows} looks like a total or an average, and is left out.",
        "{count} rows ({rows}) look like totals or averages, and are left out.",
    ),
    "rows_too_wide": later_n(
        "Row {rows} has more fields than the header, so its cells may be shifted. It is left out.",
        "{count} rows ({rows}) have more fields than the header, so their cells may be shifted. They are left out.",
    ),
    "other_table": later_n(
        "Row {rows} seems to begin another table, and is left out.",
        "{count} rows ({rows}) seem to be another table with its own header, and are left out.",
    ),
    "left_out_by_user": later_n("You left out row {rows}.", "You left out {count} rows ({rows})."),
}

_EDITING: _Words = {
    "still_editing": later("The last change is still being made. Try again when it is done."),
    "no_marked_cells": later("No cell is marked as blank or unreadable."),
    "last_column": later("A table needs at least one column. Add another before you delete this one."),
    "blank_name": later("A column needs a name. Type one."),
    "name_taken": later("There is already a column called “{name}”. Choose another name."),
    "nothing_to_paste": later("The clipboard holds no cells. Copy a table in your spreadsheet first."),
    "too_much_to_copy": later("More than {limit} cells are too many for the clipboard. Save the table instead."),
}

_FITTING: _Words = {
    "blank_table": later("Type or paste your data into the table, and the result appears here."),
    "no_numeric_column": later(
        "No column holds numbers, so there is nothing to predict. Check the separator, the header row and the "
        "columns' types."
    ),
    "cancelled": later("Cancelled. Nothing was changed."),
    "fit_cancelled": later("The calculation was cancelled. Press Run to start it again."),
    "out_of_memory": later(
        "The computer ran out of memory, and your table is unchanged. Use fewer rows or terms, or close other programs."
    ),
    "bad_rate": later(
        "“{text}” is not a learning rate. Type a number above 0, or leave it empty for the automatic rate."
    ),
    "no_target": later("Choose the column to predict."),
    "target_is_text": later("“{column}” holds text. Choose a numeric column to predict."),
    "constant_target": later(
        "“{column}” is constant: it has the same value in every row used, so there is nothing to predict. Choose "
        "another column."
    ),
    "no_features": later(
        "There is no feature to predict “{column}” from. Choose at least one other column that varies."
    ),
    "too_few_rows": later("There are too few rows ({count}). A fit needs at least 2: add rows."),
    "too_few_complete_rows": later(
        "Too few rows ({count}) have a usable value in every column used. In {columns}, fill in the blanks or check "
        "the column's type; or don't use it."
    ),
    "too_many_levels": later(
        "“{column}” has more than {limit} different values, which is the limit for categories. Don't use it, or group "
        "its values."
    ),
    "too_many_terms": later(
        "The model would have more than {limit} terms, which is the limit. Remove a product or a category."
    ),
    "log_not_positive": later_n(
        "A logarithm needs values above 0, but “{column}” is 0 or less in row {rows}. Leave the row out, or remove "
        "the logarithm.",
        "A logarithm needs values above 0, but “{column}” is 0 or less in {count} rows ({rows}). Leave them out, or "
        "remove the logarithm.",
    ),
    "out_of_range": later(
        "The values of “{column}” are too large or too small to calculate with (beyond 1e±100). Change its unit."
    ),
    "unknown_column": later("There is no column “{name}”. The columns are: {columns}."),
    "target_as_feature": later(
        "“{column}” is the column to predict, so it can't be a feature too. Remove it from the features."
    ),
    "bad_arguments": later("The command was not understood: {reason}. See “linreg fit --help”."),
    "not_picked_id": later("Not picked, as row numbers or ids: {columns}."),
    "not_picked_text": later("Not picked, as names or free text: {columns}."),
    "not_picked_constant": later("Not picked, as constant (the same in every row): {columns}."),
    "not_picked_sparse": later("Not picked, for too many blank or unreadable cells: {columns}."),
    "rows_skipped": later_n(
        "Row {rows} has a blank or unreadable cell in {columns}, and is not used.",
        "{count} rows ({rows}) have a blank or unreadable cell in {columns}, and are not used.",
    ),
    "rows_predicted": later_n(
        "Row {rows} has a blank {column}, so it is predicted and not fitted.",
        "{count} rows ({rows}) have a blank {column}, so they are predicted and not fitted.",
    ),
    "unreadable_cell": later("“{text}” in row {row} of {column} can't be read as a value of that column."),
    "single_level": later("{columns}: only one category occurs in the rows used, so it adds nothing."),
    "similar_levels": later(
        "“{first}” and “{second}” in {column} count as different categories. If they are one, correct the spelling."
    ),
    "reference_without_intercept": later(
        "Without an intercept, the reference category of {columns} starts from zero, so the fit depends on which one "
        "it is."
    ),
    "more_terms_than_rows": later(
        "The answer is not unique: there are more unknowns ({unknowns}) than rows ({rows}). Of the equally good "
        "answers for {columns}, the shortest is shown."
    ),
    "dependent_columns": later(
        "The answer is not unique: each of {columns} follows from the others, so their effects can't be told apart. "
        "The shortest answer is shown."
    ),
    "constant_column": later("The answer is not unique: {columns} is constant, so its effect can't be measured."),
    "nearly_dependent": later(
        "{columns}: nearly determined by other features. The calculation is accurate, but the separate effects are "
        "very uncertain."
    ),
    "perfect_fit": later("The fit is perfect: no error is left, so there is nothing to test."),
    "no_degrees_of_freedom": later(
        "With no more rows than unknowns (zero degrees of freedom) any data fit perfectly, so there are no standard "
        "errors or p-values."
    ),
    "missing_columns": later("The file has no column {columns}, which the model needs. Add or rename it."),
    "unknown_levels": later("The model has not seen {levels} in {column}, so those rows have no prediction."),
    "rows_not_predicted": later_n(
        "Row {rows} has no prediction, because a value is blank or unusable.",
        "{count} rows ({rows}) have no prediction, because a value is blank or unusable.",
    ),
    "unit_differs": later(
        "{column} is in “{found}” in this file, but the model was fitted in “{expected}”. Write it in the same unit."
    ),
}

_SAVING: _Words = {
    "disk_full": later(
        "“{path}” was not written, because the disk is full. Free some space or choose another place. Any earlier "
        "file is unchanged."
    ),
    "folder_missing": later("“{path}” can't be written, because its folder doesn't exist. Choose another folder."),
    "file_locked": later(
        "“{path}” can't be written: it is open in another program such as Excel, or read-only. Close it there, or "
        "choose another name. Any earlier file is unchanged."
    ),
    "unwritable": later("“{path}” can't be written ({reason}). Choose another name or folder."),
    "would_overwrite_source": later(
        "“{path}” is the file that your data came from, which Linreg never replaces. Choose another name."
    ),
    "would_overwrite_namesake": later(
        "“{path}” has the name of the file that this table came from, which Linreg never replaces. Choose another name."
    ),
    "changed_on_disk": later(
        "“{name}” has been changed by another window or program since you opened it. Replacing it loses those changes."
    ),
    "file_changed": later("“{path}” has changed since it was read. Predict for it again."),
    "output_failed": later("The result could not be printed ({reason}). Free some space, or send it elsewhere."),
    "unknown_format": later("“{path}” has no known suffix. Use one of {suffixes}."),
    "not_ready": later("There is no finished result to export yet. Wait for the runs, or press Stop."),
    "autosave_failed": later(
        "Autosave can't write to “{path}”, so unsaved changes would be lost in a crash. Save your project, and "
        "check the free disk space."
    ),
    "diverged_export": later(
        "A run that diverged has no coefficients to export. Scale the features or use a safe rate, or select the "
        "exact run."
    ),
    "too_wide_for_excel": later(
        "This needs more than Excel's {limit} columns. Export the coefficients alone, or use fewer features."
    ),
    "text_too_long": later(
        "The cell that begins “{text}” is longer than the {limit} characters that Excel holds. Save as CSV."
    ),
    "formula_too_long": later(
        "This model has too many terms for one Excel formula. Export the workbook, which has a Predict sheet."
    ),
    "formula_text_too_long": later(
        "A category of {column} is longer than the {limit} characters that an Excel formula can compare. Export the "
        "workbook, which has a Predict sheet."
    ),
    "formula_column_absent": later(
        "{column} was added or overwritten in Linreg, so a formula can't find it in your sheet. Export the workbook, "
        "which has a Predict sheet."
    ),
    "formula_merged": later(
        "{column} has merged cells in your sheet, which a formula would find empty. Export the workbook, which has a "
        "Predict sheet."
    ),
    "formula_cell_differs": later(
        "Excel may not read “{text}” in {column} as Linreg does, so a formula could give wrong predictions. Export the "
        "workbook, which has a Predict sheet."
    ),
    "bad_cell_address": later("“{text}” is not a cell. Type its column and row, such as A2."),
    "damaged_project": later(
        "The project file is damaged, or is not a Linreg project. Open an earlier copy, or the original data."
    ),
    "newer_project": later("This project was saved by a newer version of Linreg. Update Linreg to open it."),
    "unexpected": later("Something went wrong that should not have: {reason}"),
}

MESSAGES = _READING | _EDITING | _FITTING | _SAVING


def message(notice: Notice) -> str:
    words, params = MESSAGES[notice.code], dict(notice.params)
    return tr(words, **params) if isinstance(words, str) else trn(*words, params.pop("count"), **params)
