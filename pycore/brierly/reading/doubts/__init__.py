"""These modules look for second readings that would change the figures, and ask the user about them.

There are three general tests, and none of them prefers a reading because it scores better:

- `rivals`: a role was given on weak grounds, and another column fits it too.
- `spare`: an unused column explains the data.
- `results`: no real forecaster gives such a result.
"""
