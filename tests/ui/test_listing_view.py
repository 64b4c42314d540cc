from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.wording.listing import Listing


def test_a_listing_of_fewer_columns_can_follow_one_that_did_not_fit(qtbot):
    """Its taller headings resize the view while Qt is still taking the new listing in."""
    view = ListingView("Figures")
    qtbot.addWidget(view)
    view.resize(300, 200)
    view.show_listing(Listing("", ["", *["A heading that needs a good deal of room"] * 4], [["a", 1, 2, 3, 4]]))
    view.show()
    qtbot.waitExposed(view)

    view.show_listing(Listing("", ["", "Two\nlines"], [["b", 5]]))

    assert [view.drawn_text(0, place) for place in range(view.model().columnCount())] == ["b", "5"]
