"""What to predict, and from what. Columns are named by key, so renaming one changes nothing."""

from dataclasses import dataclass, replace

from linreg_gui.data.table import Table

HIGHEST_DEGREE = 10


@dataclass(frozen=True)
class Feature:
    key: int
    degree: int = 1
    """Powers 1 to this; 0 leaves only the logarithm."""
    log: bool = False
    as_categories: bool = False
    reference: str | None = None
    """None is the first level in sorted order."""


@dataclass(frozen=True)
class SetAside:
    """The terms that a feature had before it became the target, and where each stood."""

    feature: Feature
    place: int
    products: tuple[tuple[int, tuple[int, int]], ...] = ()


@dataclass(frozen=True)
class Choices:
    target: int | None = None
    features: tuple[Feature, ...] = ()
    products: tuple[tuple[int, int], ...] = ()
    intercept: bool = True
    automatic: bool = False
    """Picked again after each edit, as long as the user of a new table has not chosen."""
    set_aside: SetAside | None = None

    @property
    def keys(self) -> list[int]:
        """Every column in use, the target last."""
        return [feature.key for feature in self.features] + ([] if self.target is None else [self.target])

    def feature(self, key: int) -> Feature | None:
        return next((feature for feature in self.features if feature.key == key), None)

    def with_target(self, key: int) -> "Choices":
        """The column that was the target gets back the terms that it had as a feature."""
        if key == self.target:
            return self
        features, products = list(self.features), list(self.products)
        if self.set_aside and not self.feature(self.set_aside.feature.key):
            features.insert(self.set_aside.place, self.set_aside.feature)
            for place, pair in self.set_aside.products:
                products.insert(place, pair)
        whole = replace(self, features=tuple(features), products=tuple(products))
        own = tuple((place, pair) for place, pair in enumerate(products) if key in pair)
        aside = SetAside(feature, features.index(feature), own) if (feature := whole.feature(key)) else None
        return replace(whole.without({key}), target=key, set_aside=aside)

    def with_features(self, table: Table, *changed: Feature) -> "Choices":
        by_key = {feature.key: feature for feature in (*self.features, *changed)}
        ordered = tuple(by_key[column.key] for column in table.columns if column.key in by_key)
        return replace(self, features=ordered, automatic=False).suited_to(table)

    def with_product(self, table: Table, first: int, second: int) -> "Choices":
        """A product brings its two factors along, or it would depend on where their zeros lie."""
        factors = [self.feature(key) or Feature(key) for key in (first, second)]
        grown = self.with_features(table, *(replace(factor, degree=max(factor.degree, 1)) for factor in factors))
        known = {frozenset(pair) for pair in self.products}
        return grown if {first, second} in known else replace(grown, products=(*grown.products, (first, second)))

    def without_product(self, pair: tuple[int, int]) -> "Choices":
        return replace(self, products=tuple(other for other in self.products if set(other) != set(pair)))

    def without(self, keys: set[int]) -> "Choices":
        features = tuple(feature for feature in self.features if feature.key not in keys)
        products = tuple(pair for pair in self.products if not keys.intersection(pair))
        return replace(self, features=features, products=products, automatic=False)

    def suited_to(self, table: Table) -> "Choices":
        """Without what refers to columns that are gone."""
        features = tuple(f for f in self.features if f.key in table.positions and f.key != self.target)
        plain = {feature.key for feature in features if feature.degree > 0}
        products = tuple(pair for pair in self.products if plain.issuperset(pair))
        target = self.target if self.target in table.positions else None
        aside = self.set_aside if self.set_aside and self.set_aside.feature.key == target else None
        return replace(self, target=target, features=features, products=products, set_aside=aside)
