"""Lesson 10. A bootstrap is judged by the calls that it makes to `metric`, not by its digits."""
