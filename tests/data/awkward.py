"""A small example for each reading rule, with what it means."""

import datetime

Y = [3, 8, 5, 4, 9, 2, 7, 6, 11, 10, 14, 12]


def day(*date):
    return datetime.date(*date).isoformat()


def column_text(cells, name="a"):
    return f"{name}\tn\ty\n" + "".join(f"{cell}\t{y * y % 7}\t{y}\n" for cell, y in zip(cells, Y, strict=False))


PLAIN = [2.5, 7.25, 4, 1.5, 9, 6.75, 3]
# The code, the column's name, its cells, and their values; None where the rule only asks.
CELLS = [
    (
        "packed_dates",
        "week",
        [202050, 202051, 202052, 202053, 202101, 202102],
        [day(2020, 12, 7 + 7 * n) if n < 4 else day(2021, 1, 7 * n - 24) for n in range(6)],
    ),
    (
        "packed_dates",
        "date",
        [f"{n:02}112020" for n in (1, 6, 11, 16, 21, 26)],
        [day(2020, 11, n) for n in (1, 6, 11, 16, 21, 26)],
    ),
    ("missing_code", "a", [*PLAIN, -999], [*PLAIN, "-999"]),
    ("missing_code", "a", [1, 2, 3, 4, 5, 2, 3, 99, 99, 98], [1, 2, 3, 4, 5, 2, 3, "99", "99", "98"]),
    ("missing_code", "a", [*PLAIN, 99], None),
    ("missing_label", "a", ["p", "q", ".", "p"], ["p", "q", ".", "p"]),
    ("missing_label", "a", ["North", "South", "NA", "North"], None),
    ("dash_zero", "a", ["$5.00", "$-", "$7.50"], [5, 0, 7.5]),
    ("dash_zero", "a", [4, "-", 50, 40], None),
    ("detection_limit", "a", ["<0.5", 0.7, "ND", 0.9, 1.2, "<0.5", "<0.5"], None),
    ("footnote_flags", "a", ["5.45 p", 1.5, "2*", 3.25, "4 (e)", 7, 8], [5.45, 1.5, 2, 3.25, 4, 7, 8]),
    ("multipliers", "a", ["1億1,200万円", *(f"{n}万円" for n in range(9000, 9005))], [11_200, *range(9000, 9005)]),
    ("multipliers", "a", ["1.2K", 950, "3.4M", "15K", 20, "2K"], [1200, 950, 3_400_000, 15_000, 20, 2000]),
    ("multipliers", "a", ["1.2億", 950, "3400万", "15万", 20, "2万"], None),
    ("mixed_units", "weight (kg)", [3.54, "880 g", "1970 g"], [3.54, 0.88, 1.97]),
    ("mixed_units", "a", ["5′3″", "6′2″", "5′9″"], [5.25, 6 + 2 / 12, 5.75]),
    ("mixed_units", "a", ["1h2min", "2h3min", "45min", "30min"], [62, 123, 45, 30]),
    ("mixed_units", "家賃【万円】", [7, "75000円", 8], [7, 7.5, 8]),
    ("stray_units", "a", [5, "6%", "7%"], [0.05, 0.06, 0.07]),
    ("stray_units", "a", [*(f"{n}円" for n in range(5, 10)), "¥7"], [*range(5, 10), 7]),
    ("mixed_units", "a", ["1時間30分", "45分", "2時間", "5分"], [90, 45, 120, 5]),
    ("mixed_clocks", "a", ["1:08:24", "45:00", "54:00"], [1.14, 0.75, 0.9]),
    ("mixed_clocks", "a", ["1:08.5", "0:59.25", "2:00.0"], [68.5, 59.25, 120]),
    ("periods", "a", ["2015Q1", "Q4 2015", "2016-W02"], [day(2015, 1, 1), day(2015, 10, 1), day(2016, 1, 11)]),
    ("periods", "a", ["2015:1", "2015:2", "2015:4"], [day(2015, 1, 1), day(2015, 4, 1), day(2015, 10, 1)]),
    ("periods", "a", ["2015:1", "2015:2", "2015:11"], [day(2015, 1, 1), day(2015, 2, 1), day(2015, 11, 1)]),
    ("fiscal_years", "a", ["2014/15", "2015/16", "FY2016"], [2014, 2015, 2016]),
    ("era_years", "a", ["平成29年度", 30, "令和元年度", 2], [2017, 2018, 2019, 2020]),
    ("era_years", "a", ["S63", "H1", "H2"], [1988, 1989, 1990]),
    ("era_years", "年度", [29, 30, 1, 2], [2017, 2018, 2019, 2020]),
    ("year_once", "a", ["2016年11月", "12月", "1月"], [day(2016, 11, 1), day(2016, 12, 1), day(2017, 1, 1)]),
    ("october", "a", [f"2018.{m}".rstrip("0") for m in range(1, 13)], [day(2018, m, 1) for m in range(1, 13)]),
    ("century", "Born", ["2/27/67", "6/8/48"], [day(1967, 2, 27), day(1948, 6, 8)]),
    ("century", "a", ["2/27/47", "6/8/48"], None),
    (
        "swapped_dates",
        "a",
        ["14/01/2023", *(day(2023, n, 1) for n in range(2, 6))],
        [day(2023, 1, 14), *(day(2023, 1, n) for n in range(2, 6))],
    ),
    ("swapped_dates", "a", ["14/01/2023", day(2023, 2, 1)], None),
    ("ranges_as_dates", "a", [day(2024, 1, 2), day(2024, 5, 3), "6+"] * 2, ["1-2", "3-5", "6+"] * 2),
    ("numbers_as_dates", "a", [16, day(2024, 6, 24), "3. Mai", 7], [16, 24.6, 3.5, 7]),
    ("numbers_as_dates", "a", [16, day(2024, 6, 24), 7], None),
    ("yes_and_no", "a", ["TRUE", 1, "false", 0], [1, 1, 0, 0]),
    ("tick_or_blank", "a", ["", "○", "", "○", ""], [0, 1, 0, 1, 0]),
    ("tick_or_blank", "a", ["", "sale", "", "sale", ""], None),
    ("digit_labels", "a", [f"{n}号店" for n in range(1, 13)], [f"{n}号店" for n in range(1, 13)]),
    ("digit_labels", "a", ["3号店", "1号店", "3号店"], ["3号店", "1号店", "3号店"]),
    ("seasons", "a", ["11月", "12月", "1月", "2月"], ["11月", "12月", "1月", "2月"]),
    ("not_understood", "a", ["ca. 12", "about 7", "ca. 30", "~5"], None),
]
GROUPS = "g,x,y\nN,1,5\n,2,7\n,4,8\nS,3,1\n,5,4\n,9,6\n"
GROUPED = {"x": [1, 2, 4, 3, 5, 9], "y": [5, 7, 8, 1, 4, 6]}
BODY = "1,5\n2,7\n4,8\n3,1\n5,4\n9,6\n"
# The code, the text, and the table's values; None where the rule only asks.
LAYOUTS = [
    ("labels_once", GROUPS, {"g": [*"NNNSSS"], **GROUPED}),
    ("headings", "x,y\nN,\n1,5\n2,7\n4,8\nS,\n3,1\n5,4\n9,6\n", {"Group": [*"NNNSSS"], **GROUPED}),
    ("blocks_beside", "x,y,,x,y\n1,5,,3,1\n2,7,,5,4\n4,8,,9,6\n", GROUPED),
    ("blocks_beside", "g,x,y,x,y\nA,1,5,3,1\nB,2,7,5,4\nC,4,8,9,6\n", None),
    ("table_beside", "x,y,,band,fee\n1,5,,A,1\n2,7,,B,2\n4,8\n3,1\n5,4\n9,6\n", GROUPED),
    (
        "variables_in_rows",
        "Shop,A,B,C,D,E,F\nx,1,2,4,3,5,9\nsales,500,700,800,150,400,600\n",
        {"Shop": [*"ABCDEF"], "x": GROUPED["x"], "sales": [500, 700, 800, 150, 400, 600]},
    ),
    (
        "grid",
        "t \\ p,100,200,300\n10,1.5,2,4\n20,3,5.5,9\n",
        {"t": [10] * 3 + [20] * 3, "p": [100, 200, 300] * 2, "Column 3": [1.5, 2, 4, 3, 5.5, 9]},
    ),
    ("grid", "Town,2019,2020,2021,2022\nA,5,7,6,9\nB,4,8,9,9\nC,7,5,8,6\nD,6,6,5,7\n", None),
    (
        "names_and_values",
        "id,item,value\n"
        + "".join(f"S{n},x,{x}\nS{n},y,{y}\n" for n, (x, y) in enumerate(zip(*GROUPED.values(), strict=True))),
        {"id": [f"S{n}" for n in range(6)], **GROUPED},
    ),
    (
        "forecast_columns",
        "t,y,Forecast(y)\n1,5,\n2,7,\n3,8,8\n4,,9.5\n",
        {"t": [1, 2, 3, 4], "y": [5, 7, 8, ""]},
    ),
    ("sections", "First\nx,y\n1,5\n2,7\n4,8\n\nSecond\nx,y\n3,1\n5,4\n9,6\n", None),
    ("pasted_twice", "x,y\n" + BODY + "1,5\n2,7\n4,8\n", None),
    (
        "aligned_text",
        "town      x    y\nOak Hill  1    5\nAsh            7\nElm       4    8\nAsh       3    1\n",
        {"town": ["Oak Hill", "Ash", "Elm", "Ash"], "x": [1, "", 4, 3], "y": [5, 7, 8, 1]},
    ),
    ("literal_quotes", 'g,x,y\nN,1,5\n",2,7\n",4,8\nS,3,1\n",5,4\n",9,6\n', {"g": [*"NNNSSS"], **GROUPED}),
]
LEFT_OUT = {
    "duplicate_rows": "x,y\n" + BODY * 2,
    "comment_rows": "x,y\n" + BODY.replace("4,8", "4,8\n# so far,20"),
    "heading_rows": "First\nx,y\n1,5\n2,7\n4,8\n\nSecond\nx,y\n3,1\n5,4\n9,6\n",
}
