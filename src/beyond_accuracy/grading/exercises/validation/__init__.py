"""Lesson 11. Folds have many right answers, so they are judged by their properties."""
