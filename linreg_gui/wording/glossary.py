"""What each term of art means."""

from linreg_gui.base.phrases import later

GLOSSARY = {
    later("Coefficient"): later("How much the prediction changes for 1 more of the term, in the data's own units."),
    later("Std. error"): later("Standard error: how much the coefficient would vary from one sample to the next."),
    later("t"): later("The coefficient divided by its standard error."),
    later("z"): later("The coefficient divided by its standard error."),
    later("Effect (points)"): later(
        "How many percentage points the chance changes for a rise of 1, or against the reference, averaged over "
        "the rows."
    ),
    later("Odds ratio"): later(
        "What the odds (the chance of yes over the chance of no) are multiplied by for 1 more of the term. "
        "1 means no effect."
    ),
    later("Rate ratio"): later("What the prediction is multiplied by for 1 more of the term. 1 means no effect."),
    later("Ratio, 95% low"): later("The lower end of the ratio's 95% confidence interval."),
    later("Ratio, 95% high"): later("The upper end of the ratio's 95% confidence interval."),
    later("p of all terms"): later("The chance of a fit this good if none of the terms had a real effect."),
    later("p"): later(
        "The chance of a result this far from zero if there were no real effect. Below 0.05 is commonly called "
        "significant."
    ),
    later("95% low"): later("The lower end of the 95% confidence interval."),
    later("95% high"): later("The upper end of the 95% confidence interval."),
    later("Slope of changes"): later(
        "The slope found by fitting each row's change from the row before. A shared drift doesn't affect it."
    ),
    later("Its p"): later("The p-value of the slope of the changes, and not of the coefficient."),
    later("Standardised"): later(
        "The coefficient in standard deviations, so that columns in different units can be compared."
    ),
    later("VIF"): later("Variance inflation factor: above 10, other features largely repeat this one."),
    later("R²"): later("The share of the target's variation that the model accounts for, from 0 to 1."),
    later("R² (uncentred)"): later(
        "R² measured from zero, since there is no intercept. It can't be compared with an ordinary R²."
    ),
    later("Adjusted R²"): later("R² with a penalty for each term, for comparing models."),
    later("Adjusted R² (uncentred)"): later("R² with a penalty for each term, for comparing models."),
    later("Deviance explained"): later(
        "The share of the misfit (the deviance) of guessing the mean that the model removes, from 0 to 1. "
        "It can't be compared with a straight line's R²."
    ),
    later("Deviance explained (no intercept)"): later(
        "The share of the misfit (the deviance) that the model removes, measured from all coefficients being zero. "
        "It can't be compared with that of a model with an intercept."
    ),
    later("Importance"): later(
        "How much the fit leans on this column, for ranking the columns: its Wald χ² over the deviance of guessing "
        "the mean."
    ),
    later("AUC on new rows"): later(
        "How often a row that said yes gets a higher chance than one that said no, among rows that the fit has not "
        "seen. 0.5 is guessing, and 1 is perfect."
    ),
    later("Log loss on new rows"): later(
        "The mean of −ln(the chance given to the actual answer), on rows that the fit has not seen. Lower is better."
    ),
    later("Deviance"): later("The misfit of a logistic or Poisson model. On the same rows, less is better."),
    later("Change in R²"): later("How much more of the target's variation it accounts for than the smaller model."),
    later("p of the change"): later("The chance of a gain this large if none of the added terms had an effect."),
    later("RMSE"): later("Root mean squared error: the typical miss on the fitted rows."),
    later("Residual SD"): later("The estimated scatter of rows around the model."),
    later("Error on new rows"): later("The typical miss on rows that the fit has not seen (cross-validated RMSE)."),
    later("R² lost without it"): later(
        "How much less the model accounts for when all terms of this column are dropped."
    ),
    later("Average slope"): later(
        "How much the prediction changes for 1 more of the column, on average over the rows."
    ),
    later("Cost J"): later("Half the mean squared error, which every solver tries to make as small as it can."),
    later("Cost J (log loss)"): later(
        "The mean of −ln(the chance given to the actual answer), which every solver tries to make as small as it can."
    ),
    later("Cost J (half the deviance)"): later(
        "Half the mean Poisson deviance, a measure of misfit that every solver tries to make as small as it can."
    ),
    later("df"): later("Degrees of freedom: how many independent pieces of information there are."),
    later("Sum of squares"): later("The amount of variation."),
    later("Mean square"): later("The sum of squares for each degree of freedom."),
    later("F"): later("The variation that the model accounts for, against what is left. It tests all terms together."),
}
