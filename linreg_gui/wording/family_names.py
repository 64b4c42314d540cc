"""What the families are called where the user chooses or compares them."""

from linreg_gui.base.phrases import later
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.linear_chance import LINEAR_CHANCE
from linreg_gui.model.families.log import LOG
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.families.poisson import POISSON

FAMILY_NAMES = {
    LINEAR.name: later("Straight line"),
    LOG.name: later("Straight line for the target's logarithm"),
    LINEAR_CHANCE.name: later("Straight line for the chance"),
    LOGISTIC.name: later("Logistic regression, for yes and no"),
    POISSON.name: later("Poisson regression, for counts"),
}
