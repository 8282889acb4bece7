"""Python runs this first. Nearly all that start-up makes lives for good, so looking for garbage in it is wasted."""

import gc

gc.disable()
