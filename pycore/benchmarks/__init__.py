"""Measurements behind `build.py bench` and `build.py simulate`. Not in the wheel."""
