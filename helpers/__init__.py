"""Your own metrics: one file per lesson. Save a file, and the notebooks use
the new code.

Every function gets one-dimensional NumPy arrays with at least one row, and
must not change them. Label 1 is the positive class. You may use the
standard library, NumPy, pandas, SciPy's distributions and your earlier
helpers.
"""
