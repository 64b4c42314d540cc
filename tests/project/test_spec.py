from itertools import permutations

from linreg_gui.data import edits
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.spec import Categories, Spec
from tests.helpers import log_of, powers_of, product_of, project_of

TABLE = project_of("a,b,c,y\n1,5,2,3\n2,3,9,4\n4,8,6,9\n").table
A, B, C, Y = range(4)


def spec_of(*terms):
    return Spec(Y).with_terms(TABLE, *terms)


def shown(spec):
    return ", ".join(term.text(TABLE.names) for term in spec.terms)


def test_a_term_brings_what_it_needs():
    assert shown(spec_of(powers_of(A, 3))) == "a, a², a³"
    assert shown(spec_of(Product((powers_of(A, 2), log_of(B))))) == "a, a², ln(b), a² × ln(b)"
    assert shown(spec_of(log_of(A))) == "ln(a)"


def test_dropping_a_term_takes_along_all_that_need_it():
    spec = spec_of(powers_of(A, 4), log_of(A), product_of(A, B))
    assert shown(spec.without_terms(powers_of(A, 2))) == "a, ln(a), b, a × b"
    assert shown(spec.without_terms(Variable(A))) == "ln(a), b"
    assert shown(spec.without_columns({A})) == "b"


def test_terms_follow_the_tables_order_however_they_were_added():
    for terms in permutations([product_of(A, C), log_of(A), powers_of(A, 2), Variable(B)]):
        spec = Spec(Y)
        for term in terms:
            spec = spec.with_terms(TABLE, term)
        assert shown(spec) == "a, a², ln(a), b, c, a × c"


def test_the_order_goes_by_position_and_not_by_key():
    table = edits.insert_columns(TABLE, 0, 1)
    assert spec_of(Variable(A)).with_terms(table, Variable(4)).keys == [4, A, Y]


def test_no_term_is_there_twice():
    assert shown(spec_of(product_of(A, B), product_of(B, A), Variable(A))) == "a, b, a × b"


def test_the_degree_goes_up_and_down_and_leaves_the_logarithm():
    spec = spec_of(log_of(A))
    for degree, expected in ((3, "a, a², a³, ln(a)"), (1, "a, ln(a)"), (0, "ln(a)")):
        spec = spec.with_degree(TABLE, A, degree)
        assert (shown(spec), spec.degree(A)) == (expected, degree)


def test_a_column_loses_its_terms_as_the_target_and_gets_them_back_in_place():
    spec = spec_of(Variable(A), powers_of(B, 2), product_of(B, C))
    assert shown(spec.with_target(TABLE, B)) == "a, c"
    assert shown(spec.with_target(TABLE, B).with_target(TABLE, C)) == "a, b, b²"
    assert (
        spec.with_target(TABLE, B).with_target(TABLE, C).with_target(TABLE, A).with_target(TABLE, Y)
        == spec
        == spec.with_target(TABLE, Y)
    )


def test_the_target_is_never_a_feature():
    assert shown(spec_of(Variable(Y), product_of(A, Y))) == "a"


def test_a_deleted_column_leaves_nothing_behind_not_even_in_terms_set_aside():
    spec = spec_of(product_of(A, B)).with_categories(TABLE, Categories(B, forced=True)).with_target(TABLE, A)
    spec = spec.suited_to(edits.delete_columns(TABLE, {B}))
    assert spec.with_target(TABLE, Y) == Spec(Y, (Variable(A),))
    assert spec.suited_to(edits.delete_columns(TABLE, {A})).target is None


def test_categories_lose_powers_and_logarithms_and_keep_products():
    spec = spec_of(powers_of(A, 2), log_of(A), product_of(A, B)).with_categories(TABLE, Categories(A, forced=True))
    assert shown(spec) == "a, b, a × b" and spec.is_category(TABLE.column(A))
    assert spec.with_categories(TABLE, Categories(A)) == spec_of(product_of(A, B))
