"""From a Spec to a Fitted: exact, penalised, searched or by group. `entry.fit` is the one way in."""
