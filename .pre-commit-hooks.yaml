- id: brierly-check
  name: Check PREDICTIONS.md
  description: Stops a file that is not valid, has conflict markers, or rewrites a forecast.
  entry: brierly check --against-git HEAD
  language: python
  files: (^|/)PREDICTIONS\.md$
  # A changed outcome is only a warning, which would otherwise not be shown.
  verbose: true
