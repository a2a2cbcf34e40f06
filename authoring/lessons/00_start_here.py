# %% [markdown]
# # 00 · Start here
#
# **Is this model any good?** · 5 minutes
#
# Someone hands you a classifier and says that it is 97% accurate. Should you use it? You cannot tell yet. In the next lesson you will build a model that good, which never looks at its input.
#
# "Is it any good?" is really three questions, and every metric in this course answers one of them.
#
# | Question | In other words | Lessons |
# |---|---|---|
# | Does the model **rank** well? | Do the cases that you want come out above the rest? | 05, 06 |
# | Are its **probabilities** honest? | When it says 30%, does it happen three times in ten? | 09 |
# | Is the **decision** worth making? | Once you act on it, are you better off than without it? | 01 to 04, 08 |

# %% [markdown]
# ## Check your set-up
#
# What you see now is a saved copy, with still pictures. Choose **Run ▸ Run All Cells** to bring it to life, or step through with Shift+Enter. Do the same in each lesson. Everything runs on your own machine, with no network.

# %% tags=["nbval-check-output"]
from beyond_accuracy import datasets, explore

y_true, scores = datasets.spam_scores()
print(f"Ready. A spam filter has just scored {len(scores):,} real emails.")

# %% [markdown]
# ## A taste
#
# The filter gave each email a score from 0 to 1. Everything to the right of the line goes to the junk folder. **Drag the slider**, or click its handle and use the arrow keys. Can you catch all of the spam without losing any real mail?

# %%
explore(y_true, scores, classes=("real mail", "spam"))

# %% tags=["claims"]
assert scores[y_true == 1].min() < scores[y_true == 0].max()

# %% [markdown]
# You cannot. Moving left catches more spam, in blue, and junks more real mail, in amber. You are not meant to understand the other panels yet. By lesson 06 you will have written the code behind every one.
#
# ## How the exercises work
#
# Each lesson has an exercise notebook, in which you write a few small functions of your own. They live in the `helpers` folder.
#
# 1. Open the file, such as [helpers/baselines.py](HELPERS/baselines.py). Drag its tab to the right edge, to see it beside the notebook. Ctrl+B (⌘B on a Mac) hides the file list, and makes room.
# 2. Replace a function's `raise NotImplementedError` with your code, and **save**. There is nothing to restart.
# 3. Run `check("accuracy")` in the notebook.

# %% [markdown]
# If the function is wrong, the check tries to say what you were thinking, and shows a case that you can count by eye. If you are stuck, `hint` gives a nudge, and a bigger one each time that you ask.

# %%
from beyond_accuracy import hint

hint("accuracy")

# %% [markdown]
# After three hints, `solution("accuracy")` shows a model answer. In any exercise, `progress()` shows what you have done and what comes next.
#
# ## Choose a path
#
# | You are | Take |
# |---|---|
# | Studying by yourself | Lessons 01 to 07 in order, each with its exercise: about an hour a pair. Then 08 to 13, which take you from a score to a decision that you can defend |
# | In a workshop | Your instructor's plan. If you fall behind, `catch-up` [fills in the answers so far](../docs/commands.md) |
# | Interviewing next week | [The plan for a week, or for tomorrow](../docs/interview.md), with drills and a timed mock |
#
# You need basic Python, and to have called `fit` once. You do not need to remember any statistics.
#
# **Next:** [lesson 01](01_accuracy_trap.ipynb), and the fire alarm that never rings.
