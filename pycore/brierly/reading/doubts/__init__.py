"""Second readings that would change the figures, found by three general tests.

`rivals`: a role was given on weak grounds, and another column fits it. `spare`: an unused column explains the data.
`results`: no real forecaster gives such a result. None of them prefers a reading because it scores better.
"""
