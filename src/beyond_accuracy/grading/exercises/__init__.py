"""What each graded function must do: a package per helper file, a module per function."""
